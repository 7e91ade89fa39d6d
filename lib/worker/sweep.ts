import { removeIfThere } from "../base/files.ts";
import { statePath } from "../base/state_names.ts";

const DAY = 86_400_000;

/** Deletes what killed processes and forgotten tasks have left in the state folder. */
export function sweep(stateFolder: string, now: number): void {
  const removeOld = (folder: string, age: number, pattern = /^/): void => {
    try {
      for (const { name } of [...Deno.readDirSync(folder)].filter(({ name }) => pattern.test(name))) {
        if (now - Deno.statSync(`${folder}/${name}`).mtime!.getTime() > age) removeIfThere(`${folder}/${name}`);
      }
    } catch {
      // The folder was never needed, or a file has just been renamed. The next worker sweeps again.
    }
  };
  removeOld(stateFolder, 60_000, /\.tmp$/);
  removeOld(statePath(stateFolder, "spool"), 60_000, /\.tmp$/);
  // Those of a host that has gone, as a container soon has. A lock's time does not show that it is in use.
  removeOld(stateFolder, 30 * DAY, /^(spool|state\.json|state\.journal|pending|quiet|links)@/);
  removeOld(statePath(stateFolder, "links"), 7 * DAY);
  removeOld(statePath(stateFolder, "tasks"), 7 * DAY);
}
