// The schemas of what is stored. They check what the policy relies on, and keep every other field as it is.
import * as z from "zod/mini";
import { ALERT_KINDS, NOTICE_KINDS } from "../model/kinds.ts";
import { FORMAT_VERSION } from "./spool.ts";

const text = z.optional(z.string());
const texts = z.array(z.string());
const timed = z.looseObject({ at: z.number() });
const byName = <T extends z.ZodMiniType>(value: T) => z.record(z.string(), value);

const origin = z.looseObject({
  folder: text,
  place: z.looseObject({ env: byName(z.string()) }),
  trials: texts,
  config: z.looseObject({ folder: z.string(), file: text }),
});

const raise = {
  kind: z.enum([...ALERT_KINDS, ...NOTICE_KINDS]),
  key: z.string(),
  ends: byName(z.number()),
  echoes: z.optional(texts),
  summary: text,
};

/** A file in the spool. */
export const SPOOLED = z.looseObject({
  version: z.literal(FORMAT_VERSION),
  agent: z.string(),
  session: z.string(),
  at: z.number(),
  proofs: z.optional(texts),
  marks: z.optional(byName(z.string())),
  raises: z.optional(z.array(z.looseObject(raise))),
  origin: z.optional(origin),
});

const deliveries = z.array(z.looseObject({ channel: z.string(), status: z.string() }));

/** The state file. */
export const STORED_STATE = z.looseObject({
  version: z.literal(FORMAT_VERSION),
  at: z.number(),
  pausedUntil: z.number(),
  sessions: byName(z.looseObject({
    agent: z.string(),
    id: z.string(),
    at: z.number(),
    raises: z.array(z.looseObject({ ...raise, id: z.string(), at: z.number(), origin, deliveries })),
    proofs: z.array(z.looseObject({ proof: z.string(), at: z.number() })),
    marks: byName(z.looseObject({ value: z.string(), at: z.number() })),
    delivered: byName(timed),
  })),
  clears: z.array(timed),
  lanes: byName(z.looseObject({ recent: z.array(timed), failures: z.number() })),
  agents: byName(timed),
  told: byName(timed),
});
