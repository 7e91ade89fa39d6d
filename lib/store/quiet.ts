// While the file `quiet` exists, no tool call can end an alert or give a notice, so the launcher starts no hook for one.
// A hook spools a raise and then deletes the file. The worker makes the file and then looks at the spool.
import { removeIfThere, writeIfChanged } from "../base/files.ts";
import { statePath } from "../base/state_names.ts";

/** The file names the `worker` that must be running, so that a tool call replaces one that has been killed. */
export function beginQuiet(stateFolder: string, worker?: number): void {
  writeIfChanged(statePath(stateFolder, "quiet"), `${worker ?? ""}\n`);
}

export function endQuiet(stateFolder: string): void {
  removeIfThere(statePath(stateFolder, "quiet"));
}
