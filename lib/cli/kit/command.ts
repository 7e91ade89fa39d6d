import type { Locations } from "../../base/locations.ts";

/** What a command is run with, already checked against its entry in `table.ts`. */
export interface Invocation {
  /** The words after the command's name. */
  args: string[];
  /** The options without a value that were given, by their long name: `flags.has("dry-run")`. */
  flags: Set<string>;
  /** The options with a value, global ones included, by their long name. */
  values: Partial<Record<string, string>>;
  locations: Locations;
}

/** A command returns its exit code, or nothing for 0. Whatever it throws is printed, and gives exit 1. */
export type Command = (invocation: Invocation) => number | void | Promise<number | void>;

/** A mistake on the command line. It is printed with the command's usage, and gives exit 2. */
export class UsageError extends Error {}

/** Whether a person is there to answer a prompt. */
export function interactive(): boolean {
  return Deno.stdin.isTerminal() && Deno.stdout.isTerminal();
}
