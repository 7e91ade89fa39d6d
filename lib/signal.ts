import type { Kind } from "./kinds.ts";
import type { ConfigLocation } from "./store/paths.ts";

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

/** The words of an alert. Every text is redacted and bounded before it is stored. */
export interface Content {
  /** Absent when the agent gave no words, and the locale's own are used. */
  summary?: string;
  /** What an approval without a summary asks for. */
  subject?: "command" | "file" | "plan";
  tool?: string;
  /** The subagent's role, if a subagent raised it. */
  role?: string;
  /** How many questions were asked at once. */
  questions?: number;
  /** The first question's options. */
  options?: string[];
  /** How many background shells are still running. */
  shells?: number;
}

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

/** The variables that say where a session's person sits. They travel with the signal: the worker has another's. */
export const PLACE_VARIABLES = [
  "DISPLAY",
  "XAUTHORITY",
  "WAYLAND_DISPLAY",
  "DBUS_SESSION_BUS_ADDRESS",
  "XDG_RUNTIME_DIR",
  "XDG_SESSION_ID",
  "TERM",
  "TERM_PROGRAM",
  "LC_TERMINAL",
  "TMUX",
  "TMUX_PANE",
  "SSH_TTY",
  "KITTY_WINDOW_ID",
  "CURSOR_TRACE_ID",
  "CMUX_SURFACE_ID",
  "__CFBundleIdentifier",
  "WSL_DISTRO_NAME",
] as const;

/** Where a session runs. */
export interface Place {
  /** The agent's process, from which its terminal is found. Codex's shared server has no terminal. */
  pid?: number;
  /** Its terminal, noted on Linux while it runs: a headless agent is gone by the time a delivery is due. */
  tty?: string;
  env: Partial<Record<typeof PLACE_VARIABLES[number], string>>;
}

/** A staged trial: send nothing, make no sound, or send nothing off this machine. */
export type Trial = "dry_run" | "no_sound" | "no_push";

/** What an alert needs to know about its session. */
export interface Origin {
  /** The project's folder. */
  folder?: string;
  model?: string;
  place: Place;
  trials: Trial[];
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
  /** The session's name. */
  name?: string;
}
