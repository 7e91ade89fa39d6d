import type { Content } from "./content.ts";
import type { Kind } from "./kinds.ts";
import type { Cause } from "./proofs.ts";

/** An open alert, as its agent's evidence sees it. */
export interface OpenAlert {
  session: string;
  kind: Kind;
  raisedAt: number;
  now: number;
  /** The probes of all its raises, merged. */
  probe: Record<string, string | undefined>;
  marks: Record<string, { value: string; at: number } | undefined>;
}

/** What an agent's own files say about an open alert. Empty when they say nothing or cannot be read. */
export interface Evidence {
  /** The wait is over, or there never was one. */
  end?: Cause;
  /** Why it is too early to tell. The delays start again when this is gone. */
  hold?: string;
  /** The agent provably still waits. */
  waiting?: boolean;
  /** The turn ended on the agent's final answer. */
  fullTask?: boolean;
  /** A file in which the person's own workflow can mark this turn as a full task. */
  taskMarker?: string;
  /** The alert's words, where the hook came too early to know them. */
  content?: Content;
  /** The session's name. */
  name?: string;
}
