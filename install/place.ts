import { Buffer } from "node:buffer";
import { existsSync, readdirSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PROGRAMS } from "../lib/agents/kit/layout.ts";
import { WINDOWS } from "../lib/base/env.ts";
import { inFolderOf, removeIfThere, rename } from "../lib/base/files.ts";
import { isAlive } from "../lib/base/process.ts";
import type { Program } from "./program.ts";
import type { InstallRecord } from "./record.ts";

/** A waiting worker loads its chunks late, and an open session keeps its command line. Neither lasts this long. */
const KEEP_RETIRED = 7 * 86_400_000;
const ASIDE = ".aside";

function isSameInode(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return !!first?.ino && first.ino === second?.ino && first.dev === second.dev;
}

function hasSameBytes(a: string, b: string): boolean {
  if (statSync(a).size !== statSync(b, { throwIfNoEntry: false })?.size) return false;
  return isSameInode(a, b) || Buffer.compare(Deno.readFileSync(a), Deno.readFileSync(b)) === 0;
}

/** Makes a file under a temporary name and renames it, so that a hook that starts meanwhile finds a whole one. */
function put(target: string, make: (temporary: string) => void): void {
  const temporary = `${target}.${Deno.pid}.tmp`;
  try {
    inFolderOf(temporary, () => make(temporary));
    try {
      rename(temporary, target);
    } catch (error) {
      if (!WINDOWS) throw error;
      // Windows does not replace a running program, but lets it be renamed.
      rename(target, `${target}.${Date.now()}${ASIDE}`);
      rename(temporary, target);
    }
  } finally {
    removeIfThere(temporary);
  }
}

function isAbandoned(name: string): boolean {
  const pid = /\.(\d{1,8})\.tmp$/.exec(name)?.[1];
  return pid !== undefined && !isAlive(pid);
}

function placeFile(source: string, target: string, twin: string | undefined, mode: number): void {
  if (twin && !isSameInode(twin, target)) {
    try {
      return put(target, (temporary) => Deno.linkSync(twin, temporary));
    } catch {
      // Another file system, or one without hard links: it gets a copy.
    }
  }
  // A copy and never a link, because the source may be a Deno that its own installer overwrites.
  // Only its bytes are copied, since macOS's own copy would keep a download's quarantine, and no hook could start.
  if (!hasSameBytes(source, target)) put(target, (it) => Deno.writeFileSync(it, Deno.readFileSync(source), { mode }));
  if (!WINDOWS && (statSync(target).mode & 0o777) !== mode) Deno.chmodSync(target, mode);
}

/** Puts the program in `folder`, sharing its files with `twin`, a folder that has it already. */
export function placeProgram({ files, layout }: Program, folder: string, twin?: string): void {
  // An install that was killed leaves its half-made copy.
  for (const name of readdirSync(folder)) if (isAbandoned(name)) removeIfThere(join(folder, name));
  for (const [name, source] of files) {
    placeFile(source, join(folder, name), twin && join(twin, name), name === PROGRAMS[layout] ? 0o700 : 0o600);
  }
}

/** Deletes what it can, and returns whether all is gone. Windows only lets a running program be moved. */
export function discard(path: string): boolean {
  if (WINDOWS && statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    for (const name of readdirSync(path)) discard(join(path, name));
  }
  try {
    removeIfThere(path);
  } catch (error) {
    if (!WINDOWS) throw error;
    if (statSync(path).isFile()) moveToTemp(path);
  }
  return !existsSync(path);
}

/** Deletes a folder that holds nothing. */
export function removeIfEmpty(folder: string): void {
  if (existsSync(folder) && readdirSync(folder).length === 0) removeIfThere(folder);
}

function moveToTemp(path: string): void {
  try {
    Deno.renameSync(path, join(tmpdir(), `beckon-${crypto.randomUUID()}${ASIDE}`));
  } catch {
    // The temporary folder is on another drive. The caller sees that the file is still there.
  }
}

/** Notes which files `files` replace, deletes those that were replaced long ago, and returns the rest. */
export function retire(folder: string, files: string[], earlier: InstallRecord | undefined): Record<string, number> {
  const now = Date.now();
  for (const name of readdirSync(folder)) if (name.endsWith(ASIDE)) discard(join(folder, name));
  const old = { ...Object.fromEntries((earlier?.files ?? []).map((name) => [name, now])), ...earlier?.retired };
  const kept = Object.entries(old).filter(([name, since]) =>
    !files.includes(name) && (now - since < KEEP_RETIRED || !discard(join(folder, name)))
  );
  return Object.fromEntries(kept);
}
