import { removeIfThere } from "../base/files.ts";

const DAY = 86_400_000;

/** Deletes what killed processes and forgotten tasks have left in the state folder. */
export function sweep(state: string, now: number): void {
  const stale = (folder: string, age: number, suffix = ""): void => {
    try {
      for (const { name } of [...Deno.readDirSync(folder)].filter(({ name }) => name.endsWith(suffix))) {
        if (now - Deno.statSync(`${folder}/${name}`).mtime!.getTime() > age) removeIfThere(`${folder}/${name}`);
      }
    } catch {
      // The folder was never needed, or a file has just been renamed. The next worker sweeps again.
    }
  };
  stale(state, 60_000, ".tmp");
  stale(`${state}/spool`, 60_000, ".tmp");
  stale(`${state}/links`, 7 * DAY);
  stale(`${state}/tasks`, 7 * DAY);
}
