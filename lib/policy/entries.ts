// The history's entries, with each reason in plain words.
import { span } from "../base/span.ts";
import { cut } from "../base/text.ts";
import { projectOf } from "../message/labels.ts";
import type { Cause } from "../model/proofs.ts";
import type { Entry } from "../store/history.ts";
import type { Raised } from "../store/state.ts";
import { SUMMARY_LENGTH } from "../summary/summarise.ts";
import type { Alert } from "./alerts.ts";
import type { Plan, Queued, Wait } from "./plan.ts";
import { ensureDelivery } from "./queue.ts";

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
  read: "you read it and moved on",
  ignored: 'its folder is under "ignore"',
  restarted: "the machine was restarted",
  cleared: "you cleared it",
  off: "Beckon was switched off",
  expired: "it expired",
};

/** An entry about an alert. */
export function entry(alert: Alert, at: number, fields: Omit<Entry, "at">): Entry {
  const { session, raises, primary } = alert;
  return { at, id: raises[0].id, agent: session.agent, session: session.id, kind: primary.kind, ...fields };
}

/** The entry that opens an alert. */
export function raisedEntry(alert: Alert, minimal: boolean, userHome: string): Entry {
  const summary = minimal ? undefined : summaryOf(alert.primary);
  const project = projectOf({ ...alert.primary.origin, ...alert.raises[0].labels }, userHome) || undefined;
  return entry(alert, alert.raises[0].at, { type: "raised", project, summary });
}

/** What a raise says, at its final length. */
export function summaryOf({ task, summary }: Raised): string | undefined {
  const words = task ?? summary;
  return words && cut(words, SUMMARY_LENGTH);
}

/** Why an alert that has ended did so. */
export function endReason({ end, primary, raises }: Alert): string {
  const words = end!.cause === "answered" && primary.kind === "approval" ? "you decided" : CAUSES[end!.cause];
  return ["off", "ignored", "restarted"].includes(end!.cause)
    ? words
    : `${words} after ${span((end!.at - raises[0].at) / 1000)}`;
}

/** Makes a delivery wait. The history says so once for each reason, unless that is routine or not `worthAnEntry`. */
export function postpone(plan: Plan, queued: Queued, waiting: Wait, now: number, worthAnEntry = true): void {
  queued.waiting = waiting;
  plan.wakeAt = Math.min(plan.wakeAt, waiting.until);
  if (waiting.routine || !worthAnEntry || ensureDelivery(queued).postponed === waiting.wait) return;
  ensureDelivery(queued).postponed = waiting.wait;
  plan.entries.push(
    entry(queued.alert, now, { type: "postponed", channel: queued.channel.name, reason: waiting.wait }),
  );
}

/** Gives a delivery up. */
export function drop(plan: Plan, queued: Queued, type: Entry["type"], reason: string, at: number): void {
  ensureDelivery(queued).status = type === "skipped" ? "skipped" : "over";
  plan.entries.push(entry(queued.alert, at, { type, channel: queued.channel.name, reason }));
}
