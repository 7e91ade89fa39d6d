// While the file `quiet` exists, no tool call can end an alert or give a notice, so the launcher starts no hook for one.
// A hook spools a raise and then deletes the file. The worker makes the file and then looks at the spool.
import { removeIfThere } from "../base/files.ts";
import { statePath } from "../base/state_names.ts";

export function beginQuiet(stateFolder: string): void {
  Deno.writeTextFileSync(statePath(stateFolder, "quiet"), "", { mode: 0o600 });
}

export function endQuiet(stateFolder: string): void {
  removeIfThere(statePath(stateFolder, "quiet"));
}
