import { inFolderOf } from "../base/files.ts";

/**
 * Takes the worker's lock, or returns undefined if it is held. Closing the file releases it, and so does the death of
 * the process, so there is no stale lock to time out.
 */
export function tryLock(state: string): Deno.FsFile | undefined {
  const path = lockFile(state);
  const file = inFolderOf(path, () => Deno.openSync(path, { create: true, write: true, mode: 0o600 }));
  if (file.tryLockSync(true)) return file;
  file.close();
}

function lockFile(state: string): string {
  return `${state}/worker.lock`;
}

/** Whether a lock still guards the state folder, which it does not once that has been deleted. */
export function holdsLock(state: string, lock: Deno.FsFile): boolean {
  try {
    return Deno.statSync(lockFile(state)).ino === lock.statSync().ino;
  } catch {
    return false;
  }
}
