import { run, type RunOptions } from "../../base/run.ts";
import { PLACE_VARIABLES, type Variables } from "../../model/place.ts";

/** How long a program or a server gets to answer. */
export const PATIENCE_MS = 2000;

const UNSET: Variables = Object.fromEntries(PLACE_VARIABLES.map((name) => [name, undefined]));

/** What a program prints, or undefined if it is missing, fails or hangs: for presence, all three mean "unknown". */
export async function ask(command: string[], options: RunOptions = {}): Promise<string | undefined> {
  const result = await run(command, { timeout: PATIENCE_MS, ...options }).catch(() => undefined);
  return result?.code === 0 ? result.stdout : undefined;
}

/** The same with a session's PATH, display and sockets in place of this process's own. */
export function askIn(env: Variables, command: string[], options: RunOptions = {}): Promise<string | undefined> {
  return ask(command, { ...options, env: { ...UNSET, ...env, PATH: env.PATH ?? Deno.env.get("PATH") } });
}

/** Runs a program in a session for its effect, and returns whether it succeeded. */
export async function succeeds(env: Variables, command: string[], options: RunOptions = {}): Promise<boolean> {
  return await askIn(env, command, options) !== undefined;
}

/** The answer, or undefined if it fails or comes too late. */
export async function inTime<T>(answer: Promise<T>, patience = PATIENCE_MS): Promise<T | undefined> {
  const { promise: tooLate, resolve } = Promise.withResolvers<undefined>();
  const timer = setTimeout(() => resolve(undefined), patience);
  try {
    return await Promise.race([answer.catch(() => undefined), tooLate]);
  } finally {
    clearTimeout(timer);
  }
}
