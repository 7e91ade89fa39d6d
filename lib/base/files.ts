/** Creates a folder, and its parents, that only the user can enter. */
export function makeFolder(path: string): void {
  Deno.mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Runs `write`, and once more after creating the folder of `path` if that was missing. */
export function inFolderOf<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    makeFolder(path.slice(0, Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\"))));
    return write();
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
    inFolderOf(path, () => Deno.writeTextFileSync(temporary, text, { mode }));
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
