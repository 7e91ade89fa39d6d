import { readIfThere } from "../base/files.ts";
import { decode, type Decoded } from "../base/format.ts";
import { statePath } from "../base/state_names.ts";
import type { Signal } from "../model/signal.ts";
import { SIGNAL_FORMAT } from "../model/signal_format.ts";

/** The paths of the spooled signals, oldest first. */
export function spooledFiles(stateFolder: string): string[] {
  const spool = statePath(stateFolder, "spool");
  try {
    const names = [...Deno.readDirSync(spool)].map(({ name }) => name);
    return names.filter((name) => name.endsWith(".json")).sort().map((name) => `${spool}/${name}`);
  } catch {
    // No hook has run yet, or the folder was deleted.
    return [];
  }
}

/** A spooled signal. One that is gone counts as damaged. */
export function readSignal(path: string): Decoded<Signal> {
  return decode(SIGNAL_FORMAT, readIfThere(path) ?? "");
}
