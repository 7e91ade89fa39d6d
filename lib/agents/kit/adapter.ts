// What the adapters share. An adapter turns one agent's payload into the agent-neutral part of a signal.
import type { Env } from "../../base/env.ts";
import type { Content } from "../../model/content.ts";
import type { Kind } from "../../model/kinds.ts";
import { type Ends, endsOn, type Proof, turnOver } from "../../model/proofs.ts";
import type { Raise, Signal } from "../../model/signal.ts";
import { summariseReply } from "../../summary/reply.ts";
import { summarise } from "../../summary/summarise.ts";
import type { Payload } from "./values.ts";

/** What an adapter may know besides the payload. */
export interface Context {
  env: Env;
  stateFolder: string;
  agentHome: string;
  /** The hook's `--event=NAME`, for an agent whose payloads do not name their event. */
  event?: string;
  /** The agent's process. Most events do not need it, and asking Deno takes time. */
  pid(): number;
  /** Its program and arguments, where the system tells. On a Mac that takes a call of `ps`. */
  commandLine(): string[] | undefined;
  /** Whether it reads from a terminal that is still open. Undefined on Windows. */
  hasTerminal(): boolean | undefined;
  at: number;
}

/** What an event means, whichever session it belongs to. */
export type Facts = Pick<Signal, "proofs" | "promptUnless" | "marks" | "raises" | "turn">;

/** What an adapter read in a payload. */
export interface SessionFacts extends Facts {
  session: string;
  folder?: string;
  model?: string;
  /** The agent's process, if the hook's parent is only a helper of it. */
  pid?: number;
  /** The agent runs without an interface. It counts where a `turn` begins. */
  headless?: boolean;
  /** When it happened, if the payload knows better than the hook's clock. */
  at?: number;
}

/** Returns undefined for a payload that is not this agent's. */
export type Adapter = (payload: Payload, context: Context) => SessionFacts | undefined;

/** In `Raise.ends`, for a proof that names one call by its id, and so counts even if it arrives first. */
export const WHENEVER = -60_000;

/**
 * In `Raise.ends`, for a general proof from a hook that the agent does not wait for. Such a hook can start after the
 * one that follows it, so it counts only if it is clearly later.
 */
const CLEARLY_LATER = 250;

/** A tool's result that comes sooner than this after the turn's end is from the turn that ended. */
const LATE_RESULT = 2500;

/** What ends any approval or question of `actor`, a subagent's id or "" for the main agent, and `more`. */
export function requestEnds(actor = "", ...more: Parameters<typeof endsOn>): Ends {
  return endsOn("prompt", "interrupted", "left", "closed", turnOver(actor), ...more);
}

/** The end of the main agent's turn: `done`, `failed`, or a reminder of either. */
export function turnEnd(kind: Kind, key: string, message?: unknown): Raise {
  const ends = { prompt: 0, interrupted: 0, left: 0, work: 0, "work:tool": CLEARLY_LATER, "work:result": LATE_RESULT };
  const summary = kind === "done" ? summariseReply(message) : summarise(message);
  const byKind = kind === "done" ? endsOn("left:window") : {};
  return { kind, key, slot: "turn", summary, ends: { ...ends, ...byKind } };
}

/** A notice. `key` tells it from others of its kind, so that a hook that is installed twice gives one. */
export function notice(kind: Kind, key = "", content: Content = {}): Raise {
  return { kind, key: `${kind}:${key}`, ends: {}, ...content };
}

/** An event that proves something, and is a notice too. */
export function announced(proof: Proof, kind: Kind, key?: string): Facts {
  return { proofs: [proof], raises: [notice(kind, key)] };
}

/** The events of a session's start and compaction, which the agents with hooks share. */
export function sessionEvent(event: unknown, payload: Payload): Facts | undefined {
  // Only a person types /compact.
  if (event === "PreCompact") return { proofs: payload.trigger === "manual" ? ["prompt"] : [] };
  if (event === "PostCompact") return { raises: [notice("compacted")] };
  if (event === "SessionStart") return { raises: payload.source === "compact" ? [] : [notice("session_started")] };
}
