// Stores how a claimed delivery went, and when it is to be tried again.
import { isNotice } from "../model/kinds.ts";
import type { Outcome } from "../model/outcome.ts";
import type { Entry } from "../store/history.ts";
import type { State } from "../store/state.ts";
import { alertsOf, LIFETIME } from "./alerts.ts";
import { refund } from "./budget.ts";
import { ensureLane } from "./claim.ts";
import { entry } from "./entries.ts";
import type { Dispatch } from "./plan.ts";
import { isInFlight, rateKey, storedDeliveries, type StoredDelivery } from "./queue.ts";

/** A delivery that has failed for this long is in an outage. */
export const OUTAGE = 30_000;

type Failure = Extract<Outcome, { status: "failed" }>;
type Fate = Omit<Entry, "at">;

/** Records the outcome of a dispatch, and returns the history's entries. */
export function recordOutcome(state: State, dispatch: Dispatch, outcome: Outcome, now: number): Entry[] {
  const entries = dispatch.claims.flatMap((claimed) => {
    claimed.delivery.status = "over";
    const fate = fateOf(state, dispatch, claimed, outcome, now);
    return fate ? entry(claimed.alert, now, { channel: dispatch.channel.name, ...fate }) : [];
  });
  if (dispatch.withdraw) return entries;

  const lane = ensureLane(state, dispatch.lane);
  if (outcome.status === "sent") {
    if (lane.reportedAt) hurryRetries(state, dispatch.lane, now);
    Object.assign(lane, { failures: 0, failedAt: undefined, reportedAt: undefined });
  } else if (outcome.status === "failed") {
    if (entries.some(({ type }) => type === "failed" || type === "in_doubt")) {
      Object.assign(lane, { failures: lane.failures + 1, failedAt: now });
    }
    if (outcome.retryAfter !== undefined) refund(lane, dispatch.claimedAt);
    if (outcome.retryAfter) lane.blockedUntil = now + Math.min(outcome.retryAfter, LIFETIME);
  }
  return entries;
}

function fateOf(
  state: State,
  dispatch: Dispatch,
  claimed: StoredDelivery,
  outcome: Outcome,
  now: number,
): Fate | undefined {
  const { channel, message, withdraw } = dispatch;
  const { alert, shown, delivery } = claimed;
  if (withdraw) {
    return outcome.status === "failed"
      ? { type: "note", reason: `not taken back: ${outcome.reason}` }
      : { type: "withdrawn" };
  }
  if (outcome.status === "skipped") return { type: "skipped", reason: outcome.reason };
  if (outcome.status === "failed") return failureOf(state, dispatch, claimed, outcome, now);
  const receipt = channel.withdraw && !isNotice(shown.kind) ? outcome.receipt : undefined;
  Object.assign(delivery, { status: receipt ? "sent" : "over", arrived: true, receipt });
  alert.session.delivered[rateKey(channel, shown)] = { at: now };
  const reason = message.type === "digest" ? `in a digest of ${message.items.length}` : undefined;
  return { type: "sent", reason, unconfirmed: outcome.unconfirmed };
}

/** Queues a delivery again if it provably did not arrive. The history gets one entry for each reason, not each try. */
function failureOf(
  state: State,
  dispatch: Dispatch,
  claimed: StoredDelivery,
  failure: Failure,
  now: number,
): Fate | undefined {
  const { alert, delivery } = claimed;
  const { reason, fault, retryAfter, inDoubt } = failure;
  if (inDoubt) return { type: "in_doubt", reason, fault };
  // After sleep the network needs a moment, so the waits start short again.
  const failingFor = dispatch.claimedAt - Math.max(delivery.firstAt!, state.pausedUntil);
  const retryAt = Math.max(dispatch.claimedAt + retryWait(failingFor), now + Math.max(retryAfter ?? 0, 1000));
  if (retryAfter === undefined || !dispatch.channel.retry) return { type: "failed", reason, fault };
  if (alert.raises[0].closedAt) return { type: "cancelled", reason: `it ended during a try that failed: ${reason}` };
  const isNews = delivery.failure !== reason;
  Object.assign(delivery, { status: "queued", retryAt, failure: reason });
  if (retryAt - delivery.firstAt! > OUTAGE) delivery.backlog ??= "outage";
  return isNews ? { type: "retrying", reason, fault } : undefined;
}

/** The waits double from 3 s up to 30 s, and after ten minutes grow on up to five minutes. */
function retryWait(failingFor: number): number {
  return failingFor < 600_000 ? Math.min(Math.max(failingFor, 3000), 30_000) : Math.min(failingFor / 10, 300_000);
}

/** A message has got through, so what awaits another try on that lane need not wait any longer. */
function hurryRetries(state: State, lane: string, now: number): void {
  const deliveries = Object.values(state.sessions).flatMap(({ raises }) => raises.flatMap((it) => it.deliveries));
  for (const delivery of deliveries) if (delivery.lane === lane && delivery.status === "queued") delivery.retryAt = now;
}

/** Gives up the claims of a worker that died. Their messages may have arrived, so they are never sent again. */
export function abandonClaims(state: State, now: number): Entry[] {
  const alerts = Object.values(state.sessions).flatMap((session) => alertsOf(state, session, now));
  return storedDeliveries(alerts, isInFlight).flatMap(({ alert, delivery }) => {
    const { status, channel } = delivery;
    delivery.status = "over";
    const reason = "the worker was stopped during the send, which may or may not have arrived";
    return status === "sending" ? [entry(alert, now, { type: "in_doubt", channel, reason })] : [];
  });
}
