// The worker's state in memory, and the order in which it and what follows from it reach the disk.
import { removeIfThere, rename } from "../base/files.ts";
import { abandonClaims } from "../policy/outcome.ts";
import { deliveriesOf } from "../policy/queue.ts";
import { record } from "../policy/record.ts";
import type { Plan } from "../policy/world.ts";
import { appendHistory, type Entry, rotateHistory } from "../store/history.ts";
import { awaited, writePending } from "../store/pending.ts";
import { emptyState, type State } from "../store/state.ts";
import { readSignal, readState, spooledFiles, stateFile, writeState } from "../store/stored.ts";

export interface Ledger {
  state: State;
  /** History that is not yet written. */
  entries: Entry[];
  /** Spool files that are recorded but not yet deleted. */
  recorded: Set<string>;
}

/** Loads the state. The caller holds the lock. */
export function openLedger(folder: string, now: number): Ledger {
  const state = readState(folder);
  if (state) return { state, entries: abandonClaims(state, now), recorded: new Set() };
  rename(stateFile(folder), `${stateFile(folder)}.damaged`);
  const reason = "The state file was damaged. It was set aside, and the alerts that it held are lost";
  return { state: emptyState(), entries: [{ at: now, type: "note", reason }], recorded: new Set() };
}

/** Records the signals that have been spooled since the last look. Returns the time, which is later than all of them. */
export function takeSignals(folder: string, ledger: Ledger): number {
  const files = spooledFiles(folder);
  const signals = files.map(readSignal).filter((signal) => signal !== undefined);
  const now = Date.now();
  for (const file of files) ledger.recorded.add(file);
  if (signals.length < files.length) {
    ledger.entries.push({ at: now, type: "note", reason: "A damaged file in the spool was dropped" });
  }
  record(ledger.state, signals, now);
  return now;
}

/** Writes the history, then the state, and then deletes the signals. A kill in between repeats a step, and loses none. */
export function save(folder: string, ledger: Ledger): void {
  try {
    rotateHistory(folder, Date.now());
    appendHistory(folder, ledger.entries.splice(0));
  } catch {
    // A history that cannot be written must not stop a delivery.
  }
  writeState(folder, ledger.state);
  for (const file of ledger.recorded) {
    removeIfThere(file);
    ledger.recorded.delete(file);
  }
}

/** Tells the hooks that nothing is queued, and which of their signals need a worker all the same. */
export function announcePending(folder: string, plan: Plan): void {
  const standing = plan.open.filter((alert) => deliveriesOf(alert).some(({ receipt }) => receipt));
  const words = standing.flatMap(({ session, lead }) =>
    Object.keys(lead.ends).map((proof) => awaited(session.agent, session.id, proof))
  );
  writePending(folder, words);
}
