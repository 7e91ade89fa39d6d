import { awaited, type Hook, skippable, unawaited } from "../kit/hooks.ts";

export const HOOKS: Hook[] = [
  ...awaited("UserPromptSubmit", "PermissionRequest", "Stop", "SubagentStart", "SubagentStop", "PreCompact"),
  // Codex caps these two at 3 s.
  ...["Interrupt", "SessionEnd"].map((event) => ({ event, timeout: 3 })),
  { event: "PreToolUse", matcher: "request_user_input", timeout: 10 },
  { event: "PostToolUse", matcher: "request_user_input_async|send_message_to_user_async", timeout: 10 },
  ...skippable("PreToolUse", "PostToolUse"),
  ...unawaited("SessionStart", "PostCompact"),
];
