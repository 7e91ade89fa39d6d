import type { ChannelConfig, Config } from "../model/config.ts";
import type { Evidence } from "../model/evidence.ts";
import type { Message } from "../model/message.ts";
import type { Receipt } from "../model/outcome.ts";
import type { Place } from "../model/place.ts";
import type { Cause } from "../model/proofs.ts";
import type { Origin } from "../model/signal.ts";
import type { Entry } from "../store/history.ts";
import type { Raised } from "../store/state.ts";
import type { Alert } from "./alerts.ts";

/** An answer that is being fetched. The policy runs again when it is there. */
export const PENDING = "pending";

/**
 * All that the policy may know besides the state. Answers may be a little old, but not from before `dueAt`, which is
 * when the alert's latest delivery fell due.
 */
export interface World {
  now: number;
  mutedUntil: number;
  /** The user's home folder. */
  home: string;
  isOn(agent: string): boolean;
  config(origin: Origin): Config;
  evidence(alert: Alert, dueAt: number): Evidence;
  /** The title of the full task that this alert may complete. Asking uses the marker up. */
  task(alert: Alert): string | undefined;
  /** The latest input in the agent's terminal after `since`. */
  input(alert: Alert, since: number, dueAt: number): { at: number; key: boolean } | undefined | typeof PENDING;
  /** Milliseconds since the person last used the machine, if that is known. */
  idle(place: Place): number | undefined | typeof PENDING;
}

/** A delivery that is still to be made. */
export interface Queued {
  alert: Alert;
  /** The raise whose words it has: the lead, or an idle reminder on a channel that does not take the lead. */
  face: Raised;
  channel: ChannelConfig;
  config: Config;
  /** When its delay ends. */
  delayedUntil: number;
  /** When it may go, after the rate limit and a retry's wait. */
  dueAt: number;
  /** Why it cannot go even then: "" while a check is under way. */
  hold?: string;
  evidence: Evidence;
}

/** A message to send, or with `withdraw` to take back. It is claimed in the state, which must be saved first. */
export interface Dispatch {
  lane: string;
  channel: ChannelConfig;
  config: Config;
  message: Message;
  withdraw?: { receipt: Receipt; cause: Cause };
}

/** What the policy decided. */
export interface Plan {
  dispatches: Dispatch[];
  entries: Entry[];
  /** The alerts that are still open. */
  open: Alert[];
  queued: Queued[];
  /** When to decide again, if no signal, outcome or answer comes before. It may be Infinity. */
  wakeAt: number;
}
