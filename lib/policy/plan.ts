import type { ChannelConfig, Config } from "../model/config.ts";
import type { Evidence } from "../model/evidence.ts";
import type { Message } from "../model/message.ts";
import type { Receipt } from "../model/outcome.ts";
import type { Cause } from "../model/proofs.ts";
import type { Entry } from "../store/history.ts";
import type { Raised } from "../store/state.ts";
import type { Alert } from "./alerts.ts";
import type { Inputs } from "./inputs.ts";
import type { Observation } from "./observe.ts";
import type { StoredDelivery } from "./queue.ts";

/** Why a delivery cannot go yet, and when to look again. A `routine` wait, such as the delay, is left unmentioned. */
export interface Wait {
  wait: string;
  until: number;
  routine?: boolean;
}

/** What a stage says of a delivery: that it may be sent, that it must wait, or why it will never be made. */
export type Verdict = "send" | Wait | { skip: string };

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

/** A delivery that is still to be made. */
export interface Queued {
  alert: Alert;
  /** The raise whose words it has: the primary one, or an idle reminder on a channel that does not take that. */
  shown: Raised;
  channel: ChannelConfig;
  config: Config;
  /** When its delay ends. */
  delayedUntil: number;
  /** When it may go, after the rate limit and a retry's wait. */
  dueAt: number;
  evidence: Evidence;
  waiting?: Wait;
  /** What the history should say beside its send. */
  remark?: string;
}

/** A message to send, or with `withdraw` to take back. */
export interface Sending {
  channel: ChannelConfig;
  config: Config;
  message: Message;
  withdraw?: { receipt: Receipt; cause: Cause };
}

/** The same, claimed in the state, which must be saved first. */
export interface Dispatch extends Sending {
  lane: string;
  claims: StoredDelivery[];
  claimedAt: number;
  /** On a channel with no burst limit, what was due behind it, in order. */
  line?: Queued[];
}

/** What the policy decided. */
export interface Plan {
  dispatches: Dispatch[];
  entries: Entry[];
  /** The alerts that are still open. */
  open: Alert[];
  queued: Queued[];
  /** How many alerts were looked at. */
  observed: number;
  /** The requests that an agent still waits on, whether or not the person has dismissed their alerts. */
  unanswered: Alert[];
  /** The person has given input lately, on a screen that shows one of the alerts. */
  isPersonAround?: boolean;
  /** The alerts that will end by being read, which only a running worker can see. */
  unread: Alert[];
  /** The state has changed in a way that `status` shows, though the history does not. */
  isChanged?: boolean;
  /** When to decide again, if no signal, outcome or answer comes before. It may be Infinity. */
  wakeAt: number;
}
