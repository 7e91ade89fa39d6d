import type { Content } from "./content.ts";
import type { Kind } from "./kinds.ts";
import type { Place } from "./place.ts";
import type { TrialMode } from "./signal.ts";

/** One alert or notice, ready to be put into words. */
export interface Item extends Content {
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
  /** Set when it may have been answered since, or is late: the text then says how long ago it was raised. */
  age?: number;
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
