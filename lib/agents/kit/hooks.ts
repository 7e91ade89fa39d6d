/** One hook that an agent must run for Beckon. */
export interface HookEntry {
  event: string;
  matcher?: string;
  /** The agent does not wait for it. Such a hook can be late, or be killed when a headless run ends. */
  async?: boolean;
  /** Seconds. */
  timeout: number;
}

const awaited = (timeout: number, ...events: string[]): HookEntry[] => events.map((event) => ({ event, timeout }));
const unawaited = (...events: string[]): HookEntry[] => events.map((event) => ({ event, async: true, timeout: 10 }));

/**
 * The hooks of each agent that has them. Both the direct install and the plugin manifests are made from this table.
 * Whatever raises an alert is awaited, and whatever fires on every tool call is not.
 */
export const HOOKS: Record<"codex" | "claude" | "reasonix", HookEntry[]> = {
  codex: [
    ...awaited(10, "UserPromptSubmit", "PermissionRequest", "Stop", "SubagentStart", "SubagentStop", "PreCompact"),
    // Codex caps these two at 3 s.
    ...awaited(3, "Interrupt", "SessionEnd"),
    { event: "PreToolUse", matcher: "request_user_input", timeout: 10 },
    { event: "PostToolUse", matcher: "request_user_input_async|send_message_to_user_async", timeout: 10 },
    ...unawaited("PreToolUse", "PostToolUse", "SessionStart", "PostCompact"),
  ],
  claude: [
    ...awaited(10, "UserPromptSubmit", "PermissionRequest", "Notification", "Elicitation", "ElicitationResult"),
    ...awaited(10, "Stop", "StopFailure", "Interrupt", "SubagentStop", "PreCompact", "SessionEnd"),
    // One process for each tool call: the status file shows what PostToolBatch would. PreToolUse is only for a notice.
    ...unawaited("PostToolUse", "PostToolUseFailure"),
    { event: "PreToolUse", matcher: "mcp__.*", async: true, timeout: 10 },
    ...unawaited("SessionStart", "SubagentStart", "PostCompact"),
  ],
  // No tool hooks: any one of them hangs Reasonix's subagents (1.38.11).
  reasonix: [
    ...awaited(10, "SessionStart", "UserPromptSubmit", "Notification", "Stop", "StopFailure", "SubagentStop"),
    ...awaited(10, "PreCompact", "SessionEnd"),
  ],
};

/** What the Reasonix sidecar subscribes to. */
export const SIDECAR_INTERCEPTS = ["frontend.event", "tool.before"];
