// What the worker stores: facts, from which every status is computed. The name of each time ends in "at" or "until",
// which is how `rewind` finds them when the clock is set back.
import type { Receipt } from "../model/outcome.ts";
import type { Cause, Proof } from "../model/proofs.ts";
import type { Origin, Raise, TrialMode } from "../model/signal.ts";

/** Why and when an alert ended. */
export interface End {
  cause: Cause;
  at: number;
}

/** One alert on one channel. There is none until something has happened to it. */
export interface Delivery {
  channel: string;
  /** `queued` has been postponed or awaits a retry. `skipped` leaves the channel to a reminder. `over` is final. */
  status: "queued" | "sending" | "sent" | "withdrawing" | "skipped" | "over";
  /** Why it was last postponed, so that the history says so once. */
  postponed?: string;
  /** The lane that it went by. */
  lane?: string;
  /** The id of the message that carried it, which the alerts of a digest share. */
  message?: string;
  tries?: number;
  firstAt?: number;
  retryAt?: number;
  /** The service took it. */
  arrived?: boolean;
  receipt?: Receipt;
}

/** A raise, and what has become of it. */
export interface Raised extends Raise {
  id: string;
  at: number;
  serial?: number;
  origin: Origin;
  deliveries: Delivery[];
  /** When the delays were last restarted, by a hold or by a keypress. */
  restartedAt?: number;
  /** An end that no signal gave: the agent's evidence, a keypress or the switch. */
  ruled?: End;
  /** The title of the full task that it completes. */
  task?: string;
  /** The history has its `raised` entry. */
  logged?: boolean;
  /** No delivery is left to make, so a channel that is added later does not send it. */
  settled?: boolean;
  /** When its end went into the history. */
  closedAt?: number;
}

export interface Session {
  agent: string;
  id: string;
  /** Its latest signal. */
  at: number;
  /** Oldest first. */
  raises: Raised[];
  /** Oldest first. */
  proofs: { proof: Proof; at: number; serial?: number; unless?: string }[];
  marks: Record<string, { value: string; at: number }>;
  /** The latest delivery of each channel and kind, for the rate limit. */
  delivered: Record<string, { at: number }>;
  /** The title of a full task whose end has not been announced. */
  task?: string;
}

/** The queue of one channel. Sessions with another configuration or in a staged trial have their own. */
export interface Lane {
  /** The messages of the last minute. */
  recent: { at: number; notice: boolean }[];
  /** The service asked us to wait. */
  blockedUntil?: number;
  /** Failed deliveries since the last good one. */
  failures: number;
}

export interface State {
  /** When the policy last ran. */
  at: number;
  /** When it meant to run next, if deliveries were queued. */
  wakeAt?: number;
  /** The end of the latest sleep, mute or quiet hours. What fell due before it goes out as one digest. */
  pausedUntil: number;
  sessions: Record<string, Session>;
  /** The latest `clear` or `off` of each scope. */
  clears: (End & { agent: string; session: string })[];
  lanes: Record<string, Lane>;
  /** Each agent's latest hook, and the trials of its latest alert. */
  agents: Record<string, { at: number; trials?: TrialMode[] }>;
  /** The troubles that the person has been told of. */
  told: Record<string, { at: number }>;
}

/** The state before anything has happened. */
export function emptyState(): State {
  return { at: 0, pausedUntil: 0, sessions: {}, clears: [], lanes: {}, agents: {}, told: {} };
}
