// The history's entries, with each reason in plain words.
import { span } from "../base/span.ts";
import { cut } from "../base/text.ts";
import { projectOf } from "../message/labels.ts";
import type { Cause } from "../model/proofs.ts";
import type { Entry } from "../store/history.ts";
import type { Raised } from "../store/state.ts";
import { SUMMARY_LENGTH } from "../summary/summarise.ts";
import type { Alert } from "./alerts.ts";

const CAUSES: Record<Cause, string> = {
  answered: "you answered",
  prompt: "you sent a prompt",
  interrupted: "you interrupted the agent",
  turn: "the turn ended",
  left: "you left the session",
  closed: "the session ended",
  work: "the agent went back to work",
  replaced: "a newer alert replaced it",
  unasked: "the agent settled it without asking you",
  seen: "you pressed a key in the agent's terminal",
  cleared: "you cleared it",
  off: "Beckon was switched off",
  expired: "it expired",
};

/** An entry about an alert. */
export function entry(
  { session, raises, lead }: Alert,
  at: number,
  fields: Pick<Entry, "type"> & Partial<Entry>,
): Entry {
  return { at, id: raises[0].id, agent: session.agent, session: session.id, kind: lead.kind, ...fields };
}

/** The entry that opens an alert. */
export function raisedEntry(alert: Alert, minimal: boolean, home: string): Entry {
  const summary = minimal ? undefined : summaryOf(alert.lead);
  return entry(alert, alert.raises[0].at, {
    type: "raised",
    project: projectOf(alert.lead.origin, home) || undefined,
    summary,
  });
}

/** What a raise says, at its final length. */
export function summaryOf({ task, summary }: Raised): string | undefined {
  const words = task ?? summary;
  return words && cut(words, SUMMARY_LENGTH);
}

/** Why an alert that has ended did so. */
export function endReason({ end, lead, raises }: Alert): string {
  const words = end!.cause === "answered" && lead.kind === "approval" ? "you decided" : CAUSES[end!.cause];
  return end!.cause === "off" ? words : `${words} after ${span((end!.at - raises[0].at) / 1000)}`;
}
