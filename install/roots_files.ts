import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { IS_ROOT, WINDOWS } from "../lib/base/env.ts";
import { rename } from "../lib/base/files.ts";
import { isStateName } from "../lib/base/state_names.ts";

/**
 * One turn as root under 0.1.0 left files in the state folder that the user cannot open, which stops every alert. They
 * get the names that root's own files have now.
 */
export function setRootsFilesAside(stateFolder: string): void {
  if (WINDOWS || IS_ROOT || !existsSync(stateFolder) || lstatSync(stateFolder).uid !== Deno.uid()) return;
  for (const name of readdirSync(stateFolder)) {
    const path = join(stateFolder, name);
    const isRoots = lstatSync(path, { throwIfNoEntry: false })?.uid === 0;
    if (isRoots && isStateName(name) && !name.includes("@root")) rename(path, `${path}@root`);
  }
}
