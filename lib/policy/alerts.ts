// Works out from a session's facts which alerts there are, and which have ended.
import { isNotice, isRequest } from "../model/kinds.ts";
import type { Cause } from "../model/proofs.ts";
import type { End, Raised, Session, State } from "../store/state.ts";
import { clearCovers } from "./record.ts";

/** One wait for the person. */
export interface Alert {
  session: Session;
  /** The raises that describe it, oldest first. The first gives the alert its id and its time. */
  raises: Raised[];
  /** The one that describes it best, and says what ends it. */
  lead: Raised;
  /** When the wait itself ended, as far as the agent tells. */
  over?: End;
  /** That, or when the person dismissed it, whichever came first. */
  end?: End;
}

/** How long an alert can stay open. */
export const LIFETIME = 24 * 3_600_000;
/** How far apart the copies of one event can be. */
const AT_ONCE = 3000;
/** How far a reminder and the request that it repeats can be out of order. */
const REMINDER_EARLY = 10_000;
const REMINDER_LATE = 1000;

/** A session's alerts, oldest first. */
export function alertsOf(state: State, session: Session, now: number): Alert[] {
  const alerts: Alert[] = [];
  const clears = state.clears.filter((clear) => clearCovers(clear, session));
  const endIt = (alert: Alert, over?: End): void => {
    const ruled = alert.raises.map((raise) => raise.ruled);
    const dismissed = (end?: End): boolean => end?.cause === "seen" || end?.cause === "off";
    alert.over = earliest([over, ...ruled.filter((end) => !dismissed(end))]);
    alert.end = earliest([alert.over, ...ruled, ...clears.filter((clear) => clear.at > alert.raises[0].at)]);
  };
  for (const raise of session.raises) {
    const host = alerts.findLast((alert) => joins(raise, alert));
    if (host) {
      host.raises.push(raise);
      if (host.lead.echoes && !raise.echoes) host.lead = raise;
      // What looks like a copy may be the same request made again, so only a later proof ends it.
      endIt(host, raise.echoes || raise.once ? host.over : endOf(raise, session, now));
      continue;
    }
    for (const older of raise.slot ? alerts.filter(({ lead }) => lead.slot === raise.slot) : []) {
      endIt(older, earliest([older.over, { cause: "replaced", at: raise.at }]));
    }
    alerts.push({ session, raises: [raise], lead: raise });
    endIt(alerts.at(-1)!, endOf(raise, session, now));
  }
  return alerts;
}

function joins(raise: Raised, { lead, raises, over, end }: Alert): boolean {
  const since = raise.at - raises.at(-1)!.at;
  if (raise.echoes?.includes(lead.kind)) {
    const slack = isRequest(raise.kind) && over?.cause !== "unasked" ? REMINDER_LATE : 0;
    return !over || over.at + slack > raise.at;
  }
  if (raise.key === lead.key && raise.once && (!end || since <= REMINDER_EARLY)) return true;
  if (end && end.at < raise.at) return false;
  if (isRequest(lead.kind) && lead.echoes?.includes(raise.kind)) return since <= REMINDER_EARLY;
  return raise.key === lead.key && since <= AT_ONCE;
}

function endOf(raise: Raised, session: Session, now: number): End | undefined {
  const fact = endingProof(raise, session);
  if (fact) return { cause: fact.proof.split(":")[0] as Cause, at: Math.max(fact.at, raise.at) };
  if (!isNotice(raise.kind) && now >= raise.at + LIFETIME) return { cause: "expired", at: raise.at + LIFETIME };
}

/** The first of a session's proofs that ends a raise. */
export function endingProof(raise: Raised, session: Session): Session["proofs"][number] | undefined {
  return session.proofs.find((fact) =>
    gap(raise, fact) > (raise.ends[fact.proof] ?? Infinity) && counts(fact, session)
  );
}

/** How much later a proof is than a raise. A busy machine can delay one hook's start more than the next one's. */
function gap(raise: Raised, fact: Session["proofs"][number]): number {
  const [time, serial] = [fact.at - raise.at, (fact.serial ?? NaN) - (raise.serial ?? NaN)];
  return Math.abs(time) < 200 && Math.abs(serial) < 500 ? Math.sign(serial) : time;
}

/** The last prompt that the person sent before a time. */
export function lastPrompt(session: Session, before: number): Session["proofs"][number] | undefined {
  return session.proofs.findLast((fact) => fact.proof === "prompt" && fact.at <= before && counts(fact, session));
}

function counts({ unless }: Session["proofs"][number], { marks }: Session): boolean {
  return !unless || !marks[unless]?.value;
}

function earliest(ends: (End | undefined)[]): End | undefined {
  return ends.reduce((first, end) => end && (!first || end.at < first.at) ? end : first, undefined);
}
