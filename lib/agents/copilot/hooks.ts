import { awaited, type Hook } from "../kit/hooks.ts";

/** permissionRequest and preToolUse are left out on purpose: any fault of a hook there denies the call. */
export const HOOKS: Hook[] = [
  ...awaited("userPromptSubmitted", "notification", "agentStop", "subagentStart", "subagentStop"),
  ...awaited("preCompact", "sessionStart", "sessionEnd"),
  ...awaited("postToolUse", "postToolUseFailure").map((hook) => ({ ...hook, skippable: true })),
];
