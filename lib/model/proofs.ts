/** Why an alert can end. */
export type Cause =
  | "answered"
  | "prompt"
  | "interrupted"
  | "turn"
  | "left"
  | "closed"
  | "work"
  | "replaced"
  | "unasked"
  | "seen"
  | "read"
  | "ignored"
  | "restarted"
  | "cleared"
  | "off"
  | "expired";

/**
 * Something that happened in a session: a cause, and after a colon what it applies to. `work:tool` is the start of one
 * of the main agent's tool calls, and `work:result` the end of one. `work:resumed` begins a turn that has no prompt,
 * and `left:window` is the exit of a window whose session lives on.
 */
export type Proof =
  | Cause
  | "work:tool"
  | "work:result"
  | "work:resumed"
  | "left:window"
  | `${"answered" | "turn" | "work:call" | "replaced"}:${string}`;

/** The proofs that end an alert, each with the milliseconds that must lie between the raise and the proof. */
export type Ends = Partial<Record<Proof, number>>;

/** The request with this key has its answer. */
export const answered = (key: string): Proof => `answered:${key}`;

/** The turn of a subagent is over, or without one the main agent's. */
export const turnOver = (subagent = ""): Proof => `turn:${subagent}`;

/** A subagent, or with "" the main agent, has begun another tool call. */
export const nextCall = (subagent: string): Proof => `work:call:${subagent}`;

/** Something newer has taken the place of the alert in this slot. */
export const replaced = (slot: string): Proof => `replaced:${slot}`;

/** Builds `Ends`, so that the compiler checks every proof. One given without a time counts from the raise on. */
export function endsOn(...proofs: (Proof | [Proof, number])[]): Ends {
  return Object.fromEntries(proofs.map((proof) => typeof proof === "string" ? [proof, 0] : proof));
}

/** The cause that a proof names. */
export function causeOf(proof: Proof): Cause {
  return proof.split(":")[0] as Cause;
}
