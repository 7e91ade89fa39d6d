// What a signal says of a turn that begins. The hook imports only the types.
import * as z from "zod/mini";
import { storedObject } from "../base/format.ts";

const HEADLESS_RUN = storedObject({
  /** The script or shell that started it, not counting wrappers such as `timeout`. */
  parent: z.optional(z.number()),
  /** Every process above it, nearest first, each as `identityOf` names it. */
  ancestors: z.array(z.string()),
  /** The ids of the sessions whose variables it inherited. */
  inherited: z.array(z.string()),
});

export const TURN = storedObject({
  /** What the agent's follower needs. Only that agent's folder reads it. */
  probe: z.optional(z.record(z.string(), z.string())),
  /** The session's end in mid-turn is the agent's only sign of an error, so `closed` does not end this turn. */
  failsIfClosed: z.optional(z.boolean()),
  /** The agent's process, if the hook knows it for certain. The hook fills this in, and the next. */
  pid: z.optional(z.number()),
  /** Present if the agent runs without an interface. */
  run: z.optional(HEADLESS_RUN),
});

/** The main agent has begun to work. It works until the proof `turnOver()`, `interrupted`, `left` or `closed`. */
export type Turn = z.infer<typeof TURN>;
/** Where a run without an interface came from. */
export type HeadlessRun = z.infer<typeof HEADLESS_RUN>;
