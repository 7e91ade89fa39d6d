import { awaited, type Hook } from "../kit/hooks.ts";

/** No tool hooks: any one of them hangs Reasonix's subagents (1.38.11). */
export const HOOKS: Hook[] = [
  ...awaited("SessionStart", "UserPromptSubmit", "Notification", "Stop", "StopFailure", "SubagentStop"),
  ...awaited("PreCompact", "SessionEnd"),
];
