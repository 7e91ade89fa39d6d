// Stores how a claimed delivery went.
import { isNotice } from "../model/kinds.ts";
import type { Outcome } from "../model/outcome.ts";
import type { Entry } from "../store/history.ts";
import type { Delivery, State } from "../store/state.ts";
import { alertsOf } from "./alerts.ts";
import { entry } from "./entries.ts";
import { ensureLane } from "./claim.ts";
import { isInFlight, rateKey, storedDeliveries, type StoredDelivery } from "./queue.ts";
import type { Dispatch } from "./plan.ts";

/** The waits before the second and the third try. The second is long enough for a network to come back after sleep. */
const RETRY_WAITS = [3000, 30_000];
const RETRY_WINDOW = 120_000;

/** Records the outcome of a dispatch, and returns the history's entries. */
export function recordOutcome(state: State, dispatch: Dispatch, outcome: Outcome, now: number): Entry[] {
  const { channel, message, withdraw } = dispatch;
  const lane = ensureLane(state, dispatch.lane);
  const claims = inFlight(state, now, dispatch.lane);
  const entries = claims.map(({ alert, shown, delivery }): Entry => {
    const about = (fields: Pick<Entry, "type" | "reason" | "fault">): Entry =>
      entry(alert, now, { channel: channel.name, ...fields });
    delivery.status = "over";
    if (withdraw) {
      const failed = outcome.status === "failed";
      return about(failed ? { type: "note", reason: `not taken back: ${outcome.reason}` } : { type: "withdrawn" });
    }
    if (outcome.status === "skipped") return about({ type: "skipped", reason: outcome.reason });
    if (outcome.status === "sent") {
      const receipt = channel.withdraw && !isNotice(shown.kind) ? outcome.receipt : undefined;
      Object.assign(delivery, { status: receipt ? "sent" : "over", arrived: true, receipt });
      alert.session.delivered[rateKey(channel, shown)] = { at: now };
      return about({ type: "sent", reason: message.type === "digest" ? `in a digest of ${claims.length}` : undefined });
    }
    const retryAt = now + Math.max(outcome.retryAfter ?? Infinity, RETRY_WAITS[delivery.tries! - 1] ?? Infinity);
    const again = channel.retry && !alert.end && retryAt <= delivery.firstAt! + RETRY_WINDOW;
    if (again) Object.assign(delivery, { status: "queued", retryAt });
    return about({ type: again ? "retrying" : "failed", reason: outcome.reason, fault: outcome.fault });
  });

  if (withdraw) return entries;
  if (outcome.status === "sent") lane.failures = 0;
  if (entries.some(({ type }) => type === "failed")) lane.failures++;
  if (outcome.status === "failed" && outcome.retryAfter !== undefined) {
    // It did not arrive, so it does not count against the burst limit.
    lane.recent.pop();
    if (outcome.retryAfter <= RETRY_WINDOW) lane.blockedUntil = now + outcome.retryAfter;
  }
  return entries;
}

/** Gives up the claims of a worker that died. Their messages may have arrived, so they are never sent again. */
export function abandonClaims(state: State, now: number): Entry[] {
  return inFlight(state, now).flatMap(({ alert, delivery }) => {
    const { status, channel } = delivery;
    delivery.status = "over";
    const reason = "the worker was stopped during the send, which may or may not have arrived";
    return status === "sending" ? [entry(alert, now, { type: "in_doubt", channel, reason })] : [];
  });
}

function inFlight(state: State, now: number, lane?: string): StoredDelivery[] {
  const isClaimed = (delivery: Delivery): boolean => isInFlight(delivery) && delivery.lane === (lane ?? delivery.lane);
  const sessions = Object.values(state.sessions).filter(({ raises }) =>
    raises.some((it) => it.deliveries.some(isClaimed))
  );
  return storedDeliveries(sessions.flatMap((session) => alertsOf(state, session, now)), isClaimed);
}
