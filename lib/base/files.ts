import { IS_ROOT } from "./env.ts";

export const parentOf = (path: string): string =>
  path.slice(0, Math.max(0, path.lastIndexOf("/"), path.lastIndexOf("\\")));

/** Creates a folder, and its parents, that only the user can enter. */
export function makeFolder(path: string): void {
  if (!IS_ROOT) return Deno.mkdirSync(path, { recursive: true, mode: 0o700 });
  try {
    inFolderOf(path, () => Deno.mkdirSync(path, { mode: 0o700 }));
  } catch (error) {
    if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
  }
}

/** Runs `write`, which may create `path`, and once more after creating its folder if that was missing. */
export function inFolderOf<T>(path: string, write: () => T): T {
  let result: T;
  try {
    result = write();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound) || !parentOf(path)) throw error;
    makeFolder(parentOf(path));
    result = write();
  }
  if (IS_ROOT) giveToFolderOwner(path);
  return result;
}

/** What root makes in a user's folder, as under sudo, would lock that user out. */
function giveToFolderOwner(path: string): void {
  try {
    const { uid, gid } = Deno.statSync(parentOf(path));
    if (uid !== 0 && !Deno.lstatSync(path).isSymlink) Deno.chownSync(path, uid, gid);
  } catch {
    // This file system has no owners, or does not let root change them.
  }
}

/** A file's text, or undefined if it cannot be read. For files whose absence is ordinary. */
export function readIfThere(path: string): string | undefined {
  try {
    return Deno.readTextFileSync(path);
  } catch {
    return undefined;
  }
}

/** Deletes a file or folder that may already be gone. */
export function removeIfThere(path: string): void {
  try {
    Deno.removeSync(path, { recursive: true });
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}

/** A number for a file's name that no other process will pick. */
export function unique(): number {
  return Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
}

/** Writes a whole file under a temporary name and renames it, so that no reader sees half of it. */
export function writeAtomic(path: string, text: string, mode = 0o600): void {
  const temporary = `${path}.${unique()}.tmp`;
  try {
    inFolderOf(temporary, () => Deno.writeTextFileSync(temporary, text, { mode }));
    rename(temporary, path);
  } catch (error) {
    removeIfThere(temporary);
    throw error;
  }
}

/** Writes a file of ours, unless it is already right. */
export function writeIfChanged(path: string, text: string, mode?: number): void {
  if (readIfThere(path) !== text) writeAtomic(path, text, mode);
}

/** Renames, trying for half a second on Windows, where a reader or a virus scanner can hold the target. */
export function rename(from: string, to: string): void {
  for (let tries = Deno.build.os === "windows" ? 25 : 1;;) {
    try {
      return Deno.renameSync(from, to);
    } catch (error) {
      if (--tries === 0 || error instanceof Deno.errors.NotFound) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }
  }
}
