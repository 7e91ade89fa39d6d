/** One hook that an agent must run for Beckon. Whatever raises an alert is awaited, and a hook on every tool is not. */
export interface Hook {
  event: string;
  matcher?: string;
  /** The agent does not wait for it. Such a hook can be late, or be killed when a headless run ends. */
  async?: boolean;
  /** Seconds. */
  timeout: number;
}

/** Hooks that the agent waits for. */
export const awaited = (...events: string[]): Hook[] => events.map((event) => ({ event, timeout: 10 }));

/** Hooks that the agent does not wait for. */
export const unawaited = (...events: string[]): Hook[] => awaited(...events).map((hook) => ({ ...hook, async: true }));

export const HOOKS: Record<"codex" | "claude" | "reasonix", Hook[]> = {
  codex: [
    ...awaited("UserPromptSubmit", "PermissionRequest", "Stop", "SubagentStart", "SubagentStop", "PreCompact"),
    // Codex caps these two at 3 s.
    ...awaited("Interrupt", "SessionEnd"),
    { event: "PreToolUse", matcher: "request_user_input", timeout: 10 },
    { event: "PostToolUse", matcher: "request_user_input_async|send_message_to_user_async", timeout: 10 },
    ...unawaited("PreToolUse", "PostToolUse", "SessionStart", "PostCompact"),
  ],
  claude: [
    ...awaited("UserPromptSubmit", "PermissionRequest", "Notification", "Elicitation", "ElicitationResult"),
    ...awaited("Stop", "StopFailure", "Interrupt", "SubagentStop", "PreCompact", "SessionEnd"),
    // One process for each tool call: the status file shows what PostToolBatch would. PreToolUse is only for a notice.
    ...unawaited("PostToolUse", "PostToolUseFailure"),
    { event: "PreToolUse", matcher: "mcp__.*", async: true, timeout: 10 },
    ...unawaited("SessionStart", "SubagentStart", "PostCompact"),
  ],
  // No tool hooks: any one of them hangs Reasonix's subagents (1.38.11).
  reasonix: [
    ...awaited("SessionStart", "UserPromptSubmit", "Notification", "Stop", "StopFailure", "SubagentStop"),
    ...awaited("PreCompact", "SessionEnd"),
  ],
};
