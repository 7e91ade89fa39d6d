import { inFolderOf, readIfThere, rename } from "../base/files.ts";
import type { Kind } from "../model/kinds.ts";
import type { Fault } from "../model/outcome.ts";

/** One line of the history. */
export interface Entry {
  /** Wall-clock milliseconds. */
  at: number;
  /**
   * `raised` opens an alert and `ended` closes it. `note` is about Beckon itself. The rest are one channel's fate:
   * `postponed` and `retrying` are not final, and `in_doubt` is a send that was in flight when the worker died.
   */
  type:
    | "raised"
    | "ended"
    | "postponed"
    | "sent"
    | "retrying"
    | "failed"
    | "in_doubt"
    | "cancelled"
    | "skipped"
    | "withdrawn"
    | "note";
  /** The alert's id. */
  id?: string;
  agent?: string;
  session?: string;
  kind?: Kind;
  /** On `raised`: the name of the project's folder. */
  project?: string;
  /** On `raised`. */
  summary?: string;
  channel?: string;
  /** In plain words, such as "you answered after 4 s". */
  reason?: string;
  fault?: Fault;
}

/** The size at which the file is rotated. One older file is kept. */
const MAX_BYTES = 2 << 20;
const MAX_AGE = 30 * 86_400_000;

/** The current history file, one JSON entry a line. */
export function historyFile(state: string): string {
  return `${state}/history.jsonl`;
}

/** Adds entries in one write. */
export function appendHistory(state: string, entries: Entry[]): void {
  if (entries.length === 0) return;
  const path = historyFile(state);
  const text = entries.map((entry) => JSON.stringify(entry) + "\n").join("");
  inFolderOf(path, () => Deno.writeTextFileSync(path, text, { append: true, mode: 0o600 }));
}

/** Records a fault in a process that must not fail. It rotates a history that no worker has come to rotate. */
export function noteQuietly(state: string, reason: string): void {
  try {
    appendHistory(state, [{ at: Date.now(), type: "note", reason }]);
    if (Deno.statSync(historyFile(state)).size > 2 * MAX_BYTES) rotateHistory(state, Date.now());
  } catch {
    // The state folder is what failed, and there is nowhere else to say so.
  }
}

/** Keeps the history within its size and age. */
export function rotateHistory(state: string, now: number): void {
  const path = historyFile(state);
  try {
    const { size, birthtime } = Deno.statSync(path);
    if (size > MAX_BYTES || now - (birthtime?.getTime() || now) > MAX_AGE) rename(path, `${path}.1`);
  } catch {
    // There is no history yet, or a reader holds it. The next worker tries again.
  }
}

/** Yields the entries newest first, parsing only as many as are taken. Damaged lines are passed over. */
export function* readHistory(state: string): Generator<Entry> {
  for (const path of [historyFile(state), `${historyFile(state)}.1`]) {
    const lines = (readIfThere(path) ?? "").split("\n");
    for (let index = lines.length - 1; index >= 0; index--) {
      const entry = parseEntry(lines[index]);
      if (entry) yield entry;
    }
  }
}

/** Parses one line of the history. */
export function parseEntry(line: string): Entry | undefined {
  try {
    const entry = JSON.parse(line);
    return typeof entry.at === "number" && typeof entry.type === "string" ? entry : undefined;
  } catch {
    return undefined;
  }
}
