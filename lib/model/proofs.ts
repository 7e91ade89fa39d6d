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
  | "cleared"
  | "off"
  | "expired";

/** Something that happened in a session: a cause, and optionally what it applies to. */
export type Proof = Cause | `${Cause}:${string}`;

/** The cause that a proof names. */
export function causeOf(proof: Proof): Cause {
  return proof.split(":")[0] as Cause;
}
