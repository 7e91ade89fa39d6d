import type { Content } from "./content.ts";
import { isRequest, type Kind } from "./kinds.ts";
import type { Place } from "./place.ts";
import type { TrialMode } from "./signal.ts";

/** What tells one session from the others. They are redacted when they are put into words. */
export interface SessionLabels {
  repository?: string;
  /** The name of the session's folder, if that lies below the top of its checkout. */
  subfolder?: string;
  /** A worktree's name, or the branch. */
  checkout?: string;
  /** The name that the person gave to the tmux window. */
  window?: string;
  /** Only over SSH. */
  host?: string;
}

/** One alert or notice, ready to be put into words. */
export interface Item extends Content, SessionLabels {
  id: string;
  agent: string;
  session: string;
  kind: Kind;
  /** Wall-clock milliseconds. */
  raisedAt: number;
  /** The project's folder. */
  folder?: string;
  model?: string;
  /** The session's name, if it has one. */
  name?: string;
  /** Another session of this agent runs in the same folder. */
  hasTwin?: boolean;
  /** Set when it may have been answered since, or is late: the text then says how long ago it was raised. */
  age?: number;
}

/** Orders alerts: requests, then errors, then the rest, and in each group the one that has waited longest. */
export function mostUrgentFirst(a: Pick<Item, "kind" | "raisedAt">, b: Pick<Item, "kind" | "raisedAt">): number {
  const rank = (kind: Kind): number => isRequest(kind) ? 0 : kind === "failed" ? 1 : 2;
  return rank(a.kind) - rank(b.kind) || a.raisedAt - b.raisedAt;
}

/** What one delivery says. */
export type Message =
  & {
    /** At most 16 letters and digits. The same on a retry and on the withdrawal. */
    id: string;
    place: Place;
    trials: TrialMode[];
  }
  & (
    | { type: "alert"; item: Item }
    | { type: "digest"; items: Item[] }
    | { type: "test" }
    /** Beckon's own trouble, such as a broken configuration. */
    | { type: "trouble"; text: string }
  );
