import { statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { processEnv, WINDOWS } from "./env.ts";

/** Whether there is a file at `path` that can be run. */
export function isProgram(path: string): boolean {
  try {
    const info = statSync(path);
    return info.isFile() && (WINDOWS || (info.mode & 0o111) !== 0);
  } catch {
    return false;
  }
}

/** The folders of PATH. Relative ones are left out: they would run a project's files. */
export function pathFolders(): string[] {
  return (processEnv("PATH") ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
}

/** Where a program is on PATH. */
export function which(name: string): string | undefined {
  const names = WINDOWS ? [`${name}.exe`, `${name}.cmd`, ...(name.includes(".") ? [name] : [])] : [name];
  return pathFolders().flatMap((folder) => names.map((each) => join(folder, each))).find(isProgram);
}
