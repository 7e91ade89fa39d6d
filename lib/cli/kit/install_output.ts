// What `install` and `uninstall` both ask and show.
import { resolve } from "node:path";
import { createPatch, OMIT_HEADERS } from "diff";
import { INSTALLERS } from "../../../install/agents.ts";
import { homeOf } from "../../../install/installed_agents.ts";
import { type Change, isReal } from "../../../install/changes.ts";
import type { Scope } from "../../agents/kit/installer.ts";
import { agentName } from "../../agents/registry.ts";
import { absolute } from "../../base/locations.ts";
import { redact } from "../../summary/redact.ts";
import { interactive, type Invocation, UsageError } from "./command.ts";
import { plain, print, style, tilde } from "./output.ts";
import { printWrapped } from "./wrap.ts";

/** The file that `--settings` or `--scope` names for an agent, if either was given. */
export function chosenFile(agent: string, { args, values: { scope, settings } }: Invocation): string | undefined {
  if (settings !== undefined) {
    if (scope !== undefined) throw new UsageError("Give --scope or --settings, not both");
    if (new Set(args).size !== 1) throw new UsageError("--settings needs exactly one agent");
    if (INSTALLERS[agent].fixedFile) throw new UsageError(`--settings does not apply to ${agentName(agent)}`);
    return resolve(absolute(settings));
  }
  if (scope === undefined) return undefined;
  const file = INSTALLERS[agent].scopes(homeOf(agent), Deno.cwd())[scope as Scope];
  if (!file) throw new UsageError(`${agentName(agent)} has no ${scope} scope`);
  return file;
}

/** Asks before anything is changed, unless `--yes` has answered. */
export async function confirmed(message: string, { flags }: Invocation): Promise<boolean> {
  if (flags.has("yes")) return true;
  if (!interactive()) throw new UsageError("There is no terminal to ask on: add --yes, or --dry-run to look first");
  const { confirm } = await import("@clack/prompts");
  if (await confirm({ message, initialValue: !flags.has("purge") }) === true) return true;
  print("Nothing was changed.");
  return false;
}

/** Prints what would change, as a unified diff. */
export function printDiffs(changes: Change[]): void {
  for (const change of changes) {
    const { path, before, after } = change;
    if (!isReal(change)) continue;
    print(style.bold(`--- ${before === null ? "/dev/null" : plain(path)}`));
    print(style.bold(`+++ ${after === null ? "/dev/null" : plain(path)}`));
    const patch = createPatch(path, before ?? "", after ?? "", "", "", { context: 2, headerOptions: OMIT_HEADERS });
    for (const line of patch.split(/\r?\n/).slice(0, -1)) {
      const paint = { "+": style.green, "-": style.red, "@": style.dim }[line[0]] ?? String;
      // The neighbouring lines of a settings file can hold an API key. Other lines keep their exact paths.
      const shown = /\[(redacted|link|code)\]/.test(redact(line.replace("file://", ""))) ? redact(line) : line;
      print(paint(shown.split("\t").map(plain).join("\t")));
    }
  }
}

/** A sentence made fit for the terminal, with each quoted path as people write it. */
export function shorten(text: string): string {
  return plain(text).replace(/"(\/[^"]*)"/g, (quoted, path) => path.includes(" ") ? quoted : tilde(path));
}

/** Prints one line of an agent's report. */
export function printStep(text: string, indent = "  "): void {
  printWrapped(shorten(text), indent);
}

/** Prints something that the person must act on. */
export function printWarning(text: string): void {
  printWrapped(shorten(text), `  ${style.yellow("!")} `);
}

/** Prints what became of each file, and what follows from that. */
export function printChanges(changes: Change[], unchanged: string): void {
  const real = changes.filter(isReal);
  if (real.length === 0) printStep(unchanged);
  for (const { path, before, after, warnings } of real) {
    printStep(`${before === null ? "Created" : after === null ? "Deleted" : "Edited"} ${tilde(path)}`);
    warnings.forEach(printWarning);
  }
}
