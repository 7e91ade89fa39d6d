// The policy's one step. It changes nothing but the state, and learns the time and all else from its inputs.
import { isNotice } from "../model/kinds.ts";
import type { State } from "../store/state.ts";
import { alertsOf } from "./alerts.ts";
import { expire } from "./expire.ts";
import type { Inputs } from "./inputs.ts";
import { advanceLane, laneKey } from "./lanes.ts";
import type { Plan } from "./plan.ts";
import { deliveriesOf, isInFlight } from "./queue.ts";
import { review } from "./review.ts";
import { withdrawals } from "./withdraw.ts";

/** Waking this much later than planned means that the machine slept. */
const OVERSLEPT = 30_000;

/** Decides what to send, take back and drop now, and claims it in the state. */
export function decide(state: State, inputs: Inputs): Plan {
  const { now } = inputs;
  const plan: Plan = { dispatches: [], entries: [], open: [], queued: [], wakeAt: Infinity };
  if (state.pausedUntil > now || now - (state.wakeAt ?? now) > OVERSLEPT) state.pausedUntil = now;

  const all = Object.values(state.sessions).flatMap((session) => {
    const alerts = alertsOf(state, session, now);
    for (const alert of alerts) review(plan, alert, alerts, inputs);
    return alerts;
  });

  const busy = new Set(all.flatMap(deliveriesOf).filter(isInFlight).map(({ lane }) => lane));
  for (const [key, due] of Map.groupBy(plan.queued.filter(({ waiting }) => !waiting), laneKey)) {
    if (!busy.has(key) && advanceLane(state, plan, key, due, now)) busy.add(key);
  }
  plan.dispatches.push(...withdrawals(all, busy, inputs));
  plan.open = all.filter(({ end, primary }) => !end && !isNotice(primary.kind));

  expire(state, all, now);
  state.at = now;
  state.wakeAt = plan.queued.length ? Math.min(plan.wakeAt, now + OVERSLEPT) : undefined;
  return plan;
}
