import { removeIfThere } from "../base/files.ts";
import { statePath } from "../base/state_names.ts";

const DAY = 86_400_000;

/** Deletes what killed processes and forgotten tasks have left in the state folder. */
export function sweep(stateFolder: string, now: number): void {
  const removeOld = (folder: string, age: number, suffix = ""): void => {
    try {
      for (const { name } of [...Deno.readDirSync(folder)].filter(({ name }) => name.endsWith(suffix))) {
        if (now - Deno.statSync(`${folder}/${name}`).mtime!.getTime() > age) removeIfThere(`${folder}/${name}`);
      }
    } catch {
      // The folder was never needed, or a file has just been renamed. The next worker sweeps again.
    }
  };
  removeOld(stateFolder, 60_000, ".tmp");
  removeOld(statePath(stateFolder, "spool"), 60_000, ".tmp");
  removeOld(statePath(stateFolder, "links"), 7 * DAY);
  removeOld(statePath(stateFolder, "tasks"), 7 * DAY);
}
