import type * as z from "zod/mini";
import type { ORIGIN, RAISE, SIGNAL, TRIAL_MODE } from "./signal_format.ts";

/** What one payload says, in terms that name no agent's fields. */
export type Signal = z.infer<typeof SIGNAL>;
/** A signal's claim that a person is needed. Several can describe one wait, and then make one alert. */
export type Raise = z.infer<typeof RAISE>;
/** What an alert needs to know about its session. */
export type Origin = z.infer<typeof ORIGIN>;
export type TrialMode = z.infer<typeof TRIAL_MODE>;

/** The version that the hook writes, which cannot afford to load the format. */
export const SIGNAL_VERSION = 1;

/** Matches every agent or every session, in a signal that clears. */
export const ANY = "*";
