import type { ConfigLocation } from "../base/locations.ts";
import type { Content } from "./content.ts";
import type { Kind } from "./kinds.ts";
import type { Place } from "./place.ts";
import type { Proof } from "./proofs.ts";

/** A signal's claim that a person is needed. Several can describe one wait, and then make one alert. */
export interface Raise extends Content {
  kind: Kind;
  /** Names the wait. A second raise with this key, at about the same time and while the first is open, is the same alert. */
  key: string;
  /** The key is never reused, so a raise that comes much later, or just after the end, is the same alert too. */
  once?: boolean;
  /** A reminder, which joins an open alert of one of these kinds and stands alone only if there is none. */
  echoes?: Kind[];
  /** The proofs that end it, each with the milliseconds that must lie between the raise and the proof. */
  ends: Partial<Record<Proof, number>>;
  /** A newer alert in the same slot replaces it. */
  slot?: string;
  /** The key of the turn whose `done` it stands in for. */
  covers?: string;
  /** The key of the turn that it ends. */
  turn?: string;
  /** Someone asked for this very alert, so no rule about which turns to announce applies. */
  deliberate?: boolean;
  /** What the agent's evidence needs to check on it. Only that agent's module reads it. */
  probe?: Record<string, string>;
}

/** A staged trial: send nothing, make no sound, or send nothing off this machine. */
export type TrialMode = "dry_run" | "no_sound" | "no_push";

/** What an alert needs to know about its session. */
export interface Origin {
  /** The project's folder. */
  folder?: string;
  model?: string;
  place: Place;
  trials: TrialMode[];
  config: ConfigLocation;
}

/** Matches every agent or every session, in a signal that clears. */
export const ANY = "*";

/** What one payload says, in terms that name no agent's fields. */
export interface Signal {
  agent: string;
  session: string;
  /** Wall-clock milliseconds. */
  at: number;
  /** The hook's process id, where the system hands those out in order. It orders hooks that start almost together. */
  serial?: number;
  proofs?: Proof[];
  /** The `prompt` proof does not count if the session has this mark: the machine wrote that prompt. */
  promptUnless?: string;
  /** Named values of the session. The latest of each is kept, and "" unsets one. */
  marks?: Record<string, string>;
  raises?: Raise[];
  /** Present when there are raises. */
  origin?: Origin;
}
