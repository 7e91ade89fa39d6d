import { awaited, type Hook, skippable, unawaited } from "../kit/hooks.ts";

export const HOOKS: Hook[] = [
  ...awaited("UserPromptSubmit", "PermissionRequest", "Notification", "Elicitation", "ElicitationResult"),
  ...awaited("Stop", "StopFailure", "Interrupt", "SubagentStop", "PreCompact", "SessionEnd"),
  // One process for each tool call: the status file shows what PostToolBatch would. PreToolUse is only for a notice.
  ...skippable("PostToolUse", "PostToolUseFailure"),
  { event: "PreToolUse", matcher: "mcp__.*", async: true, skippable: true, timeout: 10 },
  ...unawaited("SessionStart", "SubagentStart", "PostCompact"),
];
