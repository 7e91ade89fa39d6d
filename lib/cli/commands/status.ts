import { snapshot } from "../../worker/snapshot.ts";
import { type Invocation, UsageError } from "../kit/command.ts";
import { print, printJson } from "../kit/output.ts";
import { shortLine } from "./status/sessions.ts";

/** `beckon status`. A status bar runs `--short` every few seconds, so that loads nothing of the full report. */
export async function status({ flags, locations }: Invocation): Promise<void> {
  if (flags.has("short") && flags.has("json")) throw new UsageError("Choose one of --short and --json");
  const seen = snapshot(locations.state);
  if (flags.has("short")) return print(shortLine(seen.waiting));
  const report = (await import("./status/report.ts")).gatherReport(locations, seen);
  if (flags.has("json")) printJson(report);
  else (await import("./status/print.ts")).printStatus(report, seen.waiting);
}
