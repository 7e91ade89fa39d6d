import { inFolderOf } from "../base/files.ts";
import { statePath } from "../base/state_names.ts";

/**
 * Takes the worker's lock, or returns undefined if it is held. Closing the file releases it, and so does the death of
 * the process, so there is no stale lock to time out.
 */
export function tryLock(stateFolder: string): Deno.FsFile | undefined {
  const path = statePath(stateFolder, "workerLock");
  const file = inFolderOf(path, () => Deno.openSync(path, { create: true, write: true, mode: 0o600 }));
  if (file.tryLockSync(true)) return file;
  file.close();
}

/** Takes the worker's lock as soon as it is free. */
export async function waitForLock(stateFolder: string): Promise<Deno.FsFile> {
  for (;;) {
    const lock = tryLock(stateFolder);
    if (lock) return lock;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

/** Whether a lock still guards the state folder, which it does not once that has been deleted. */
export function holdsLock(stateFolder: string, lock: Deno.FsFile): boolean {
  try {
    return Deno.statSync(statePath(stateFolder, "workerLock")).ino === lock.statSync().ino;
  } catch {
    return false;
  }
}
