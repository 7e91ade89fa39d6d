// Reads the spool and reads and writes the state. Only the worker, which holds the lock, may write or delete.
import type { ZodMiniType } from "zod/mini";
import { readIfThere, writeAtomic } from "../base/files.ts";
import type { Signal } from "../model/signal.ts";
import { SPOOLED, STORED_STATE } from "./formats.ts";
import { FORMAT_VERSION, spoolFolder } from "./spool.ts";
import { emptyState, type State } from "./state.ts";

/** The state file. */
export function stateFile(folder: string): string {
  return `${folder}/state.json`;
}

/** The stored state: an empty one if there is none, and undefined if it is damaged. */
export function readState(folder: string): State | undefined {
  const text = readIfThere(stateFile(folder));
  return text === undefined ? emptyState() : parse<State>(text, STORED_STATE);
}

/** Replaces the stored state. */
export function writeState(folder: string, state: State): void {
  writeAtomic(stateFile(folder), JSON.stringify({ version: FORMAT_VERSION, ...state }));
}

/** The paths of the spooled signals, oldest first. */
export function spooledFiles(folder: string): string[] {
  try {
    const names = [...Deno.readDirSync(spoolFolder(folder))].map(({ name }) => name);
    return names.filter((name) => name.endsWith(".json")).sort().map((name) => `${spoolFolder(folder)}/${name}`);
  } catch {
    // No hook has run yet, or the folder was deleted.
    return [];
  }
}

/** A spooled signal, or undefined if it is damaged or gone. */
export function readSignal(path: string): Signal | undefined {
  return parse<Signal>(readIfThere(path) ?? "", SPOOLED);
}

function parse<T>(text: string, schema: ZodMiniType): T | undefined {
  try {
    const value = JSON.parse(text);
    return schema.safeParse(value).success ? value : undefined;
  } catch {
    return undefined;
  }
}
