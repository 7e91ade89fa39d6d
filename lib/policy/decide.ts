// The policy's one step. It changes nothing but the state, and learns the time and all else from its inputs.
import { isNotice, isRequest } from "../model/kinds.ts";
import type { Session, State } from "../store/state.ts";
import { type Alert, alertsOf } from "./alerts.ts";
import { slotOf } from "./budget.ts";
import { expire } from "./expire.ts";
import type { Inputs } from "./inputs.ts";
import { advanceLane, laneKey } from "./lanes.ts";
import type { Plan, Queued } from "./plan.ts";
import { isInFlight, storedDeliveries } from "./queue.ts";
import { review } from "./review.ts";
import { isFinishedRun, linkRuns } from "./runs.ts";
import { withdrawals } from "./withdraw.ts";

/** Waking this much later than planned means that the machine slept. */
const OVERSLEPT = 30_000;

/** Decides what to send, take back and drop now, and claims it in the state. */
export function decide(state: State, inputs: Inputs): Plan {
  const { now } = inputs;
  if (state.pausedUntil > now || now - (state.wakeAt ?? now) > OVERSLEPT) state.pausedUntil = now;
  linkRuns(state);
  const { plan, alerts } = reviewSessions(state, Object.values(state.sessions), inputs);

  const inFlight = storedDeliveries(alerts, isInFlight);
  const busy = new Set(
    inFlight.map(({ shown, delivery: { status, lane = "" } }) =>
      status === "sending" ? slotOf(lane, shown.kind) : lane
    ),
  );
  for (const [key, queue] of Map.groupBy(plan.queued, laneKey)) advanceLane(state, plan, key, queue, busy, now);
  plan.dispatches.push(...withdrawals(alerts, busy, inputs));

  expire(state, alerts, now);
  state.at = now;
  state.wakeAt = plan.queued.length ? Math.min(plan.wakeAt, now + OVERSLEPT) : undefined;
  return plan;
}

/**
 * Decides again about one delivery that was due behind a message that has now arrived, and changes only its session.
 * A long line is then worked off without going over every other session for each message.
 */
export function decideNext(state: State, inputs: Inputs, { alert, shown, channel }: Queued): Plan {
  const { plan } = reviewSessions(state, [alert.session], inputs);
  const same = plan.queued.filter((queued) => queued.shown === shown && queued.channel === channel);
  if (same.length > 0) advanceLane(state, plan, laneKey(same[0]), same, new Set(), inputs.now);
  return plan;
}

function reviewSessions(state: State, sessions: Session[], inputs: Inputs): { plan: Plan; alerts: Alert[] } {
  const plan: Plan = {
    dispatches: [],
    entries: [],
    open: [],
    queued: [],
    unanswered: [],
    unread: [],
    observed: 0,
    wakeAt: Infinity,
  };
  const alerts = sessions.flatMap((session) => {
    const own = alertsOf(state, session, inputs.now);
    for (const alert of own) review(plan, alert, own, inputs);
    return own;
  });
  plan.open = alerts.filter((alert) => !alert.end && !isNotice(alert.primary.kind) && !isFinishedRun(alert));
  plan.unanswered = alerts.filter(({ waitEnd, primary }) => !waitEnd && isRequest(primary.kind));
  return { plan, alerts };
}
