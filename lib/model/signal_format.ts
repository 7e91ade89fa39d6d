// The format of a signal. The hook imports only the types that follow from it, in signal.ts.
import * as z from "zod/mini";
import { type Format, storedObject } from "../base/format.ts";
import { CONTENT } from "./content.ts";
import { ALERT_KINDS, NOTICE_KINDS } from "./kinds.ts";
import type { Place } from "./place.ts";
import type { Proof } from "./proofs.ts";
import { TURN } from "./turn.ts";

/** Wall-clock milliseconds. The state's times are found by this schema when the clock has been set back. */
export const TIME = z.number();
export const PROOF = z.custom<Proof>((value) => typeof value === "string");
const KIND = z.enum([...ALERT_KINDS, ...NOTICE_KINDS]);
const TEXTS_BY_NAME = z.record(z.string(), z.string());

/** Send nothing, make no sound, or send nothing off this machine. */
export const TRIAL_MODE = z.enum(["dry_run", "no_sound", "no_push"]);

export const RAISE = storedObject({
  ...CONTENT,
  kind: KIND,
  /** Names the wait. A second raise with this key, soon after and while the first is open, is the same alert. */
  key: z.string(),
  /** The key is never reused, so a raise that comes much later, or just after the end, is the same alert too. */
  once: z.optional(z.boolean()),
  /** It is a reminder, which joins an open alert of one of these kinds and stands alone only if there is none. */
  echoes: z.optional(z.array(KIND)),
  /** The proofs that end it, each with the milliseconds that must lie between the raise and the proof. */
  ends: z.record(z.string(), z.number()) as z.ZodMiniType<Partial<Record<Proof, number>>>,
  /** A newer alert in the same slot replaces it. */
  slot: z.optional(z.string()),
  /** The key of the turn whose `done` it stands in for. */
  covers: z.optional(z.string()),
  /** The key of the turn that it ends. */
  turn: z.optional(z.string()),
  /** Someone asked for this very alert, so no rule about which turns to announce applies. */
  deliberate: z.optional(z.boolean()),
  /** The hook could not know its words, which the agent's evidence gives a moment later. */
  wordsFollow: z.optional(z.boolean()),
  /** What the agent's evidence needs to check on it. Only that agent's folder reads it. */
  probe: z.optional(TEXTS_BY_NAME),
});

export const ORIGIN = storedObject({
  /** The project's folder. */
  folder: z.optional(z.string()),
  model: z.optional(z.string()),
  place: storedObject({ env: TEXTS_BY_NAME }) as z.ZodMiniType<Place>,
  trials: z.array(TRIAL_MODE),
  config: storedObject({ folder: z.string(), file: z.optional(z.string()) }),
});

export const SIGNAL = storedObject({
  agent: z.string(),
  session: z.string(),
  at: TIME,
  /** The hook's process id, where the system hands those out in order. It orders hooks that start almost together. */
  serial: z.optional(z.number()),
  proofs: z.optional(z.array(PROOF)),
  /** The `prompt` proof does not count if the session has this mark: the machine wrote that prompt. */
  promptUnless: z.optional(z.string()),
  /** Named values of the session. The latest of each is kept, and "" unsets one. */
  marks: z.optional(TEXTS_BY_NAME),
  raises: z.optional(z.array(RAISE)),
  turn: z.optional(TURN),
  /** The origin is that of the window that shows this session, whose hooks run on a server. */
  isWindow: z.optional(z.boolean()),
  /** Present when there are raises, a turn or a window. */
  origin: z.optional(ORIGIN),
});

/** A migration that is added here also raises `SIGNAL_VERSION`. */
export const SIGNAL_FORMAT: Format<z.infer<typeof SIGNAL>> = { schema: SIGNAL, migrations: [] };
