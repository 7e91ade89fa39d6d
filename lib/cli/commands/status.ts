import { readIfThere } from "../../base/files.ts";
import { statePath } from "../../base/state_names.ts";
import { revive } from "../../store/spool.ts";
import { type Invocation, UsageError } from "../kit/command.ts";
import { print, printJson } from "../kit/output.ts";

/** `beckon status`. A status bar runs `--short` every few seconds all day, so each form loads only what it needs. */
export async function status({ flags, locations }: Invocation): Promise<void> {
  if (flags.has("short") && flags.has("json")) throw new UsageError("Choose one of --short and --json");
  // The worker keeps this file only while no alert is open.
  if (flags.has("short") && readIfThere(statePath(locations.state, "quiet")) !== undefined) {
    revive(locations.state);
    return print();
  }
  const seen = (await import("../../worker/snapshot.ts")).snapshot(locations.state);
  if (flags.has("short")) return print((await import("./status/sessions.ts")).shortLine(seen.waiting));
  const report = (await import("./status/report.ts")).gatherReport(locations, seen);
  if (flags.has("json")) printJson(report);
  else (await import("./status/print.ts")).printStatus(report, seen.waiting);
}
