import { inFolderOf } from "./files.ts";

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

/** The file that the worker locks. */
export function lockFile(state: string): string {
  return `${state}/worker.lock`;
}
