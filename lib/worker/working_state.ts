// The worker's state in memory, and the order in which it and what follows from it reach the disk.
import { removeIfThere, rename } from "../base/files.ts";
import { statePath } from "../base/state_names.ts";
import { abandonClaims } from "../policy/outcome.ts";
import { type Boot, record, recordBoot } from "../policy/record.ts";
import { appendHistory, type Entry, rotateHistory } from "../store/history.ts";
import { readSignal, spooledFiles } from "../store/spool_reader.ts";
import { readState, writeSessions, writeState } from "../store/state_file.ts";
import { emptyState, type Session, type State } from "../store/state.ts";

export interface WorkingState {
  stateFolder: string;
  state: State;
  /** History that is not yet written. */
  entries: Entry[];
  /** Spool files that are recorded but not yet deleted. */
  recorded: Set<string>;
  /** Spool files from a newer Beckon, which are left for its worker. */
  newer: Set<string>;
  /** There may be a journal on the disk. */
  hasJournal: boolean;
}

/** Loads the state. The caller holds the lock. Throws, and changes nothing, if a newer Beckon wrote it. */
export function loadState(stateFolder: string, boot: Boot, now: number): WorkingState {
  const path = statePath(stateFolder, "state");
  const { status, value: state = emptyState() } = readState(stateFolder);
  if (status === "newer") throw new Error(`a newer Beckon wrote "${path}". Upgrade this one, or delete that file`);
  const entries = abandonClaims(state, now);
  recordBoot(state, boot, now);
  if (status === "damaged") {
    rename(path, `${path}.damaged`);
    const reason = "The state file was damaged. It was set aside, and the alerts that it held are lost";
    entries.push({ at: now, type: "note", reason });
  }
  return { stateFolder, state, entries, recorded: new Set(), newer: new Set(), hasJournal: true };
}

/** The spool files that have not been looked at. */
export function unreadSignals({ stateFolder, newer }: WorkingState): string[] {
  return spooledFiles(stateFolder).filter((path) => !newer.has(path));
}

/** Records the signals that have been spooled since the last look. Returns the time, which is later than all of them. */
export function takeSignals(working: WorkingState, clock: () => number): number {
  const files = unreadSignals(working).map((path) => ({ path, ...readSignal(path) }));
  const now = clock();
  const note = (status: string, reason: string): unknown =>
    files.some((file) => file.status === status) && working.entries.push({ at: now, type: "note", reason });
  note("damaged", "A damaged file in the spool was dropped");
  note("newer", "A newer Beckon's signal was left in the spool. Run its install, which upgrades every agent");
  for (const { path, status } of files) working[status === "newer" ? "newer" : "recorded"].add(path);
  record(working.state, files.flatMap(({ value }) => value ?? []), now);
  return now;
}

/** Writes the history, then the state, and then deletes the signals. A kill in between repeats a step, and loses none. */
export function save(working: WorkingState): void {
  const { stateFolder, state, recorded } = working;
  rotateHistory(stateFolder, Date.now());
  saveHistory(working);
  writeState(stateFolder, state, working.hasJournal);
  working.hasJournal = false;
  for (const file of recorded) {
    removeIfThere(file);
    recorded.delete(file);
  }
}

/** Writes the history, and of the state only the sessions that have changed. */
export function saveSessions(working: WorkingState, sessions: Session[]): void {
  saveHistory(working);
  working.hasJournal = true;
  writeSessions(working.stateFolder, working.state, sessions);
}

function saveHistory({ stateFolder, entries }: WorkingState): void {
  try {
    appendHistory(stateFolder, entries.splice(0));
  } catch {
    // A history that cannot be written must not stop a delivery.
  }
}
