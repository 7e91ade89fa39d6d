import { awaited, type Hook } from "../kit/hooks.ts";

export const HOOKS: Hook[] = [
  ...awaited("UserPromptSubmit", "PermissionRequest", "Stop", "StopFailure", "SubagentStart", "SubagentStop"),
  ...awaited("PreCompact", "PostCompact", "SessionStart", "SessionEnd"),
  { event: "Notification", matcher: "permission_prompt|idle_prompt", timeout: 10 },
  // The first is the moment of an approval, and the second that of a denial.
  { event: "PreToolUse", timeout: 10, skippable: true },
  { event: "PostToolBatch", timeout: 10, skippable: true },
];
