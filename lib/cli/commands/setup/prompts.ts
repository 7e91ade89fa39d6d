import { confirm, isCancel, log } from "@clack/prompts";
import { wrapAnsi } from "fast-wrap-ansi";
import { plain } from "../../kit/output.ts";
import { outputWidth } from "../../kit/wrap.ts";

/** The person pressed Ctrl-C or Escape. */
export class Cancelled extends Error {}

/** The columns that the prompts' own rule takes, at the left of each line. */
const RULE_WIDTH = 3;

/** A prompt's answer. Throws `Cancelled` if there is none. */
export async function answer<T>(prompt: Promise<T>): Promise<Exclude<T, symbol>> {
  const value = await prompt;
  if (isCancel(value)) throw new Cancelled();
  return value as Exclude<T, symbol>;
}

/** Asks whether to repeat something that did not work. */
export function tryAgain(message: string): Promise<boolean> {
  return answer(confirm({ message, inactive: "No, go on" }));
}

/** Writes through one of the prompts' `log` functions, which do not wrap by themselves. */
export function say(write: (text: string) => void, text: string): void {
  write(wrapAnsi(text, outputWidth() - RULE_WIDTH));
}

/** For a channel that has been saved, and has some other mistake in the file. */
export function sayUnusable(name: string): void {
  say(log.error, `${plain(name)} still cannot be used. See why with: beckon config check`);
}
