import type { Kind } from "../kinds.ts";
import type { Content, Place, Trial } from "../signal.ts";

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
    trials: Trial[];
  }
  & (
    | { type: "alert"; item: Item }
    | { type: "digest"; items: Item[] }
    | { type: "test" }
    /** Beckon's own trouble, such as a broken configuration. */
    | { type: "trouble"; text: string }
  );

/** What is needed to take a delivery back. It is stored, so it holds no credential. */
export type Receipt = Record<string, string>;

/** What `doctor` tells apart. */
export type Fault = "credential" | "proxy" | "tls" | "network" | "timeout" | "rate" | "program" | "refused";

/** How a delivery or a withdrawal went. No text in it holds a credential. */
export type Outcome =
  | { status: "sent"; answer?: string; receipt?: Receipt }
  /** Held back by a staged trial. */
  | { status: "skipped"; reason: string }
  | {
    status: "failed";
    reason: string;
    fault: Fault;
    /** Set only if the request provably did not arrive: the least milliseconds to wait, which may be 0. */
    retryAfter?: number;
  };
