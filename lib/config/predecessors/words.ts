import { asWord } from "../../base/values.ts";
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

/** Whether a value is what the predecessors' examples and guides put where a credential belongs. */
export function isPlaceholder(value: unknown): boolean {
  return /\byour[-_ ]|^<.*>$|\.\.\.|^123456:ABC-DEF|^my-claude-notify$|\/webhooks\/id\/token$/i.test(asWord(value));
}
