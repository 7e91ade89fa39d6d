// For agents whose payloads are the same with and without an interface, and for /quit and a closed terminal.
import type { Kind } from "../../model/kinds.ts";
import type { Raise } from "../../model/signal.ts";
import { announced, type Context, type Facts, turnEnd } from "./adapter.ts";

/** An editor that drives the agent through a pipe has an interface of its own. */
const DRIVEN = /^--(acp|experimental-acp|server|stdio)$/;
const ONE_PROMPT = /^(-p$|--prompt(=|$))/;
const PROMPT_OPTION = /^(-p$|-i$|--(prompt|prompt-interactive|interactive)(=|$))/;

/** A run that nobody has recognised as headless ends sooner after its turn than a person can read it and quit. */
const QUIT_BY_HAND = 2500;

/** Whether an editor drives the agent. */
export function isDriven({ commandLine }: Context): boolean {
  return commandLine()?.some((word) => DRIVEN.test(word)) ?? false;
}

/** Whether the agent's process is known to run one prompt without an interface. */
export function isHeadless(context: Context): boolean {
  if (isDriven(context)) return false;
  // On macOS a prompt is split into words too, so a later "-p" may be part of it.
  const option = context.commandLine()?.find((word) => PROMPT_OPTION.test(word));
  return ONE_PROMPT.test(option ?? "") || context.hasTerminal() === false;
}

/** The end of a session. If its interface still has a terminal, the person has quit on purpose. */
export function sessionEnded(context: Context, headless: boolean): Facts {
  return announced(!headless && context.hasTerminal() ? "left" : "closed", "session_ended");
}

/** The end of a turn, for an agent that uses `sessionEnded`. */
export function turnEndBeforeExit(kind: Kind, key: string, message?: unknown): Raise {
  const raise = turnEnd(kind, key, message);
  return { ...raise, ends: { ...raise.ends, left: QUIT_BY_HAND } };
}
