import type { OpenAlert } from "../../model/evidence.ts";
import type { Kind } from "../../model/kinds.ts";
import type { Place } from "../../model/place.ts";
import type { Facts } from "./adapter.ts";

/** Finds out, from an agent's files and its window, what its hooks do not say. */
export interface Follower {
  /** Begins to follow one session. The function that it returns may remember things, but a new worker begins anew. */
  follow(): Look;
  /** For `doctor`: what cannot be seen of this session, each as the end of the sentence "Beckon cannot see …". */
  unseen?(session: WatchedSession): string[];
}

/**
 * Called about once a second while a turn runs or an alert waits, and for a moment after a turn's end. It returns only
 * what is new, and should cost no more than a `stat` when nothing is.
 */
export type Look = (session: WatchedSession) => News[] | Promise<News[]>;

/** A session, as its follower sees it. */
export interface WatchedSession {
  id: string;
  now: number;
  folder?: string;
  /** Its window's place, if that has been found, and otherwise the place of its hooks. */
  place: Place;
  /** Its latest turn. `endedAt` is absent while that runs. */
  turn: { at: number; endedAt?: number; pid?: number; probe: Record<string, string> };
  /** The approvals and questions that are open. */
  requests: { kind: Kind; key: string; at: number }[];
  marks: OpenAlert["marks"];
}

/** What a follower found. It becomes a signal, as an adapter's facts do. */
export interface News extends Facts {
  /** When it happened, if that is known better than by the time of the look. */
  at?: number;
  /** The process that shows the session, if that is not the one that runs its hooks. */
  window?: { pid: number; uncertain: boolean };
}
