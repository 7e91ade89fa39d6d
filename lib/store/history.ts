// Writes the history. The hook loads this file, so reading and its schema are in history_reader.ts.
import type * as z from "zod/mini";
import { inFolderOf, rename } from "../base/files.ts";
import { statePath } from "../base/state_names.ts";
import type { ENTRY } from "./history_reader.ts";

/** One line of the history. */
export type Entry = z.infer<typeof ENTRY>;

/** The size at which the file is rotated. One older file is kept. */
const MAX_BYTES = 2 << 20;
const MAX_AGE = 30 * 86_400_000;

/** The current history file, one JSON entry a line. */
export function historyFile(stateFolder: string): string {
  return statePath(stateFolder, "history");
}

/** Adds entries in one write. */
export function appendHistory(stateFolder: string, entries: Entry[]): void {
  if (entries.length === 0) return;
  const path = historyFile(stateFolder);
  const text = entries.map((entry) => JSON.stringify(entry) + "\n").join("");
  inFolderOf(path, () => Deno.writeTextFileSync(path, text, { append: true, mode: 0o600 }));
}

/** Records a fault in a process that must not fail. It rotates a history that no worker has come to rotate. */
export function noteQuietly(stateFolder: string, reason: string): void {
  try {
    appendHistory(stateFolder, [{ at: Date.now(), type: "note", reason }]);
    if (Deno.statSync(historyFile(stateFolder)).size > 2 * MAX_BYTES) rotateHistory(stateFolder, Date.now());
  } catch {
    // The state folder is what failed, and there is nowhere else to say so.
  }
}

/** Keeps the history within its size and age. */
export function rotateHistory(stateFolder: string, now: number): void {
  const path = historyFile(stateFolder);
  try {
    const { size, birthtime } = Deno.statSync(path);
    if (size > MAX_BYTES || now - (birthtime?.getTime() || now) > MAX_AGE) rename(path, `${path}.1`);
  } catch {
    // There is no history yet, or a reader holds it. The next worker tries again.
  }
}
