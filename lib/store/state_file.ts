// Reads and writes the state. Only the worker, which holds the lock, may write.
import { inFolderOf, readIfThere, removeIfThere, unique, writeAtomic } from "../base/files.ts";
import { decode, type Decoded, encode, type Format, storedObject } from "../base/format.ts";
import { statePath } from "../base/state_names.ts";
import { emptyState, SESSION, type Session, sessionKey, type State, STATE_FORMAT } from "./state.ts";
import * as z from "zod/mini";

/** One line of the journal. A journal lasts only from one save to the next, so its format never migrates. */
const JOURNAL_FORMAT: Format<{ saveId?: number; sessions: Session[] }> = {
  schema: storedObject({ saveId: z.optional(z.number()), sessions: z.array(SESSION) }),
  migrations: [],
};

/** The stored state, which is an empty one if there is none. */
export function readState(stateFolder: string): Decoded<State> {
  const state = readSaved(statePath(stateFolder, "state"));
  for (const line of readIfThere(statePath(stateFolder, "journal"))?.split("\n") ?? []) {
    // A line that was cut short by a kill holds a claim whose message was never sent.
    const change = line ? decode(JOURNAL_FORMAT, line).value : undefined;
    if (!change || !state.value || change.saveId !== state.value.saveId) continue;
    for (const session of change.sessions) state.value.sessions[sessionKey(session.agent, session.id)] = session;
  }
  return state;
}

function readSaved(path: string): Decoded<State> {
  try {
    return decode(STATE_FORMAT, Deno.readTextFileSync(path));
  } catch (error) {
    const isAbsent = error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory;
    return isAbsent ? { status: "ok", value: emptyState() } : { status: "damaged" };
  }
}

/** Replaces the stored state, which voids the journal. */
export function writeState(stateFolder: string, state: State, hasJournal: boolean): void {
  const saveId = unique();
  writeAtomic(statePath(stateFolder, "state"), encode(STATE_FORMAT, { ...state, saveId }));
  state.saveId = saveId;
  if (hasJournal) removeIfThere(statePath(stateFolder, "journal"));
}

/** Saves only some sessions, at a cost that does not grow with the state. */
export function writeSessions(stateFolder: string, { saveId }: State, sessions: Session[]): void {
  const line = `\n${encode(JOURNAL_FORMAT, { saveId, sessions })}`;
  const path = statePath(stateFolder, "journal");
  inFolderOf(path, () => Deno.writeTextFileSync(path, line, { append: true, mode: 0o600 }));
}
