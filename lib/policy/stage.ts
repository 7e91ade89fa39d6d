import type { Alert } from "./alerts.ts";
import type { Inputs } from "./inputs.ts";
import type { Observation } from "./observe.ts";
import type { Queued, Verdict } from "./plan.ts";

/** What a stage may know besides the delivery. */
export interface StageContext extends Observation {
  inputs: Inputs;
  now: number;
  /** All the alerts of the delivery's session. */
  alerts: Alert[];
}

/** One rule about whether a delivery may go. */
export type Stage = (queued: Queued, context: StageContext) => Verdict;

/** How soon a wait with no known end is looked at again. */
export const LOOK_AGAIN = 1000;
