import type { Kind } from "../../model/kinds.ts";

/** codex-notifier's names for the kinds. */
export const NOTIFIER_EVENTS: Record<string, Kind> = {
  permissionRequested: "approval",
  decisionNeeded: "question",
  sessionCompleted: "done",
  sessionError: "failed",
  sessionStarted: "session_started",
  sessionInterrupted: "interrupted",
  sessionCompacted: "compacted",
  subagentStarted: "subagent_started",
  subagentCompleted: "subagent_done",
  toolExecuting: "tool_started",
  toolCompleted: "tool_done",
};
