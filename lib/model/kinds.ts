/** The kinds of alert: each means that a person is needed. */
export const ALERT_KINDS = ["approval", "question", "idle", "done", "failed"] as const;

/** The kinds of notice: off by default, sent at once, and cancelled by nothing. */
export const NOTICE_KINDS = [
  "session_started",
  "session_ended",
  "prompt_submitted",
  "interrupted",
  "compacted",
  "subagent_started",
  "subagent_done",
  "tool_started",
  "tool_done",
] as const;

export type AlertKind = typeof ALERT_KINDS[number];
export type NoticeKind = typeof NOTICE_KINDS[number];
export type Kind = AlertKind | NoticeKind;

/** The tools that the tool notices cover when `match` is not set. */
export const DEFAULT_TOOL_MATCH = "^mcp__";

/** Tells a notice from an alert. */
export function isNotice(kind: Kind): kind is NoticeKind {
  return (NOTICE_KINDS as readonly string[]).includes(kind);
}

/** Whether the agent is held up until the person answers. */
export function isRequest(kind: Kind): boolean {
  return kind === "approval" || kind === "question";
}
