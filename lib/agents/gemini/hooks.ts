import { awaited, type Hook } from "../kit/hooks.ts";

export const HOOKS: Hook[] = [
  ...awaited("BeforeAgent", "Notification", "AfterAgent", "SessionStart", "SessionEnd"),
  { event: "AfterTool", timeout: 10, skippable: true },
  // These two are only for notices.
  { event: "BeforeTool", timeout: 10, skippable: true },
  { event: "PreCompress", matcher: "manual", timeout: 10 },
];
