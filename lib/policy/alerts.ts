// Works out from a session's facts which alerts there are, and which have ended.
import { isNotice, isRequest } from "../model/kinds.ts";
import { type Cause, causeOf } from "../model/proofs.ts";
import type { End, Raised, Session, State } from "../store/state.ts";
import { clearCovers } from "./record.ts";
import { counts, endsSilentTick } from "./turns.ts";

/** One wait for the person. */
export interface Alert {
  session: Session;
  /** The raises that describe it, oldest first. The first gives the alert its id and its time. */
  raises: Raised[];
  /** The one that describes it best, and says what ends it. */
  primary: Raised;
  /** When the agent stopped waiting. */
  waitEnd?: End;
  /** That, or when the person dismissed the alert, whichever came first. */
  end?: End;
}

type StoredProof = Session["proofs"][number];

/** How long an alert can stay open. */
export const LIFETIME = 24 * 3_600_000;
/** How far apart the copies of one event can be. */
const AT_ONCE = 3000;
/** How far a reminder and the request that it repeats can be out of order. */
const REMINDER_EARLY = 10_000;
const REMINDER_LATE = 1000;

/** The ends after which the agent still waits. */
const DISMISSALS: (Cause | undefined)[] = ["seen", "read", "off", "ignored"];

/** A session's alerts, oldest first. */
export function alertsOf(state: State, session: Session, now: number): Alert[] {
  const alerts: Alert[] = [];
  const clears = state.clears.filter((clear) => clearCovers(clear, session));
  const setEnd = (alert: Alert, waitEnd?: End): void => {
    const found = alert.raises.map((raise) => raise.ruled);
    const isDismissal = (end?: End): boolean => DISMISSALS.includes(end?.cause);
    alert.waitEnd = earliest([waitEnd, ...found.filter((end) => !isDismissal(end))]);
    alert.end = earliest([alert.waitEnd, ...found, ...clears.filter((clear) => clear.at > alert.raises[0].at)]);
  };
  for (const raise of session.raises) {
    if (endsSilentTick(raise, session)) continue;
    const same = alerts.findLast((alert) => describesSameWait(raise, alert));
    if (same) {
      same.raises.push(raise);
      if (same.primary.echoes && !raise.echoes) same.primary = raise;
      // What looks like a copy may be the same request made again, so only a later proof ends it.
      setEnd(same, raise.echoes || raise.once ? same.waitEnd : endOf(raise, session, now));
      continue;
    }
    for (const older of raise.slot ? alerts.filter(({ primary }) => primary.slot === raise.slot) : []) {
      setEnd(older, earliest([older.waitEnd, { cause: "replaced", at: raise.at }]));
    }
    alerts.push({ session, raises: [raise], primary: raise });
    setEnd(alerts.at(-1)!, endOf(raise, session, now));
  }
  return alerts;
}

/** Whether a raise belongs to an earlier alert, and so does not call the person a second time. */
function describesSameWait(raise: Raised, { primary, raises, waitEnd, end }: Alert): boolean {
  const since = raise.at - raises.at(-1)!.at;
  // A reminder repeats whatever the agent still waits for, even if the person has dismissed that.
  if (raise.echoes?.includes(primary.kind)) {
    const slack = isRequest(raise.kind) && waitEnd?.cause !== "unasked" ? REMINDER_LATE : 0;
    return !waitEnd || waitEnd.at + slack > raise.at;
  }
  // A key that is never reused names the same wait, however late it comes.
  if (raise.key === primary.key && raise.once && (!end || since <= REMINDER_EARLY)) return true;
  if (end && end.at < raise.at) return false;
  // The reminder overtook the request that it repeats.
  if (isRequest(primary.kind) && primary.echoes?.includes(raise.kind)) return since <= REMINDER_EARLY;
  // One event came through two hooks.
  return raise.key === primary.key && since <= AT_ONCE;
}

function endOf(raise: Raised, session: Session, now: number): End | undefined {
  const ending = endingProof(raise, session);
  if (ending) return { cause: causeOf(ending.proof), at: Math.max(ending.at, raise.at) };
  if (!isNotice(raise.kind) && now >= raise.at + LIFETIME) return { cause: "expired", at: raise.at + LIFETIME };
}

/** The first of a session's proofs that ends a raise. */
export function endingProof(raise: Raised, session: Session): StoredProof | undefined {
  return session.proofs.find((stored) => {
    const least = raise.ends[stored.proof];
    return least !== undefined && isLaterBy(least, stored, raise) && counts(stored, session, raise.at);
  });
}

/** Whether a proof came more than `least` milliseconds after a raise. */
function isLaterBy(least: number, proof: StoredProof, raise: Raised): boolean {
  const [milliseconds, processIds] = [proof.at - raise.at, (proof.serial ?? NaN) - (raise.serial ?? NaN)];
  const startedTogether = Math.abs(milliseconds) < 200 && Math.abs(processIds) < 500;
  // A busy machine can delay one hook's start more than the next one's. Their process ids tell the order, and no more.
  return startedTogether ? least < 0 || (least === 0 && processIds > 0) : milliseconds > least;
}

/** The last prompt that the person sent before a time. */
export function lastPrompt(session: Session, before: number): StoredProof | undefined {
  return session.proofs.findLast((it) => it.proof === "prompt" && it.at <= before && counts(it, session));
}

function earliest(ends: (End | undefined)[]): End | undefined {
  return ends.reduce((first, end) => end && (!first || end.at < first.at) ? end : first, undefined);
}
