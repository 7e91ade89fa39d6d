import { processEnv } from "../../base/env.ts";
import { isSameFile, linkTarget } from "../../base/links.ts";
import { type ConfigLocation, ownConfigFile } from "../../base/locations.ts";
import { openDraft, readEditable, saveDraft, writableFile } from "../../config/edit/draft.ts";
import { format } from "../../config/edit/edit.ts";
import { exists, findConfig } from "../../config/predecessors/discover.ts";
import { listedIn } from "../../config/read/listed.ts";
import { loadConfig, standInFor } from "../../config/read/load.ts";
import { masked } from "../../config/read/masked.ts";
import { NewerFormat } from "../../config/read/source.ts";
import type { Config, Problem } from "../../model/config.ts";
import type { Invocation } from "../kit/command.ts";
import { chosenEditor, runEditor } from "../kit/editor.ts";
import { typedOption } from "../kit/locations.ts";
import { plain, print, printJson, style, tilde } from "../kit/output.ts";
import { printProblems } from "../kit/phrases.ts";
import { printWrapped } from "../kit/wrap.ts";

const HEADING = `// Beckon's configuration. "beckon setup" edits it, and "beckon config check" checks it.`;

/** It lists no channel, so that each session gets the one that suits it, whichever shell ran the reset. */
const DEFAULTS = `${HEADING}\n{\n  "channels": {}\n}\n`;

/** A first file to edit. It lists the banner, which would otherwise go off with the first channel that is added. */
function starter(): string {
  return `${HEADING}
{
  "channels": {
    "${standInFor(processEnv)}": { "enabled": true }
  }
}
`;
}

/** `beckon config`: prints, edits, locates, checks or resets the configuration. */
export async function config(
  { args: [action], flags, locations: { config: location } }: Invocation,
): Promise<number | void> {
  const json = flags.has("json");
  if (action === "path") return locateFile(location, json);
  if (action === "reset") return reset(location, json);
  if (action === "edit") return await edit(location, json);
  return action === "check" ? check(loadConfig(location), json) : show(loadConfig(location), json);
}

/** Says so if the file that was just saved is not the one in use, because another notifier's is named outright. */
export function overrideNote({ file, folder }: ConfigLocation, saved: string): Problem[] {
  if (file === undefined || isSameFile(file, saved)) return [];
  const text = `${tilde(file)} belongs to another notifier, so the changes went to ${tilde(saved)}. ` +
    "To use them, unset CC_NOTIFY_CONFIG and BECKON_CONFIG, leave out --config, and run beckon install " +
    typedOption("config-dir", folder);
  return [{ scope: "setting", text }];
}

function locateFile(location: ConfigLocation, json: boolean): void {
  const path = findConfig(location) ?? ownConfigFile(location);
  if (json) printJson({ path, exists: exists(path) });
  else print(path);
}

function show(config: Config, json: boolean): number {
  const { path = null, problems } = config;
  const settings = masked(config, listedIn(config, processEnv));
  if (json) printJson({ path, ...settings, problems });
  else {
    print(style.dim(`// ${path ? tilde(path) : "There is no file, so these are the defaults"}`));
    print(format(settings).split("\n").map(plain).join("\n"));
    printProblems(problems);
  }
  return Number(problems.some(({ scope }) => scope === "file"));
}

function check({ path, problems, channels }: Config, json: boolean): number {
  const names = channels.map(({ name }) => name);
  if (json) printJson({ path: path ?? null, ok: problems.length === 0, channels: names, problems });
  else {
    if (problems.length > 0) {
      print(
        `${path ? tilde(path) : "The configuration"} has ${problems.length} problem${problems.length > 1 ? "s" : ""}:`,
      );
    } else {printWrapped(
        path ? `${tilde(path)} is valid.` : "There is no file, so the defaults hold.",
        style.green("✓ "),
      );}
    printProblems(problems);
    printWrapped(plain(names.join(", ")) || "none, so nothing is sent", "Channels in use: ");
  }
  return Number(problems.length > 0);
}

async function edit(location: ConfigLocation, json: boolean): Promise<number> {
  const path = writableFile(location);
  const editor = chosenEditor();
  if (!editor) throw new Error(`config edit needs a terminal, or an editor in VISUAL. The file is ${tilde(path)}`);
  if (!exists(linkTarget(path))) {
    const draft = exists(path) ? undefined : openDraft(location);
    saveDraft(draft?.text ? draft : { path, text: starter(), sources: [] });
  }
  await runEditor(editor, path);
  if (!json) printProblems(overrideNote(location, path));
  return check(loadConfig({ ...location, file: path }), json);
}

function reset(location: ConfigLocation, json: boolean): void {
  const path = writableFile(location);
  try {
    readEditable(path);
  } catch (error) {
    // Any other fault is what a reset is for.
    if (error instanceof NewerFormat) throw new Error(`Cannot reset ${path}: ${error.message}`);
  }
  const backup = backUp(path);
  saveDraft({ path, text: DEFAULTS, sources: [] });
  if (json) return printJson({ path, backup: backup ?? null });
  printWrapped(`Reset ${tilde(path)}: alerts go to the desktop, or to the terminal where there is none.`);
  if (backup) printWrapped(`The old file is now ${tilde(backup)}.`);
  printProblems(overrideNote(location, path));
}

function backUp(path: string): string | undefined {
  if (!exists(linkTarget(path))) return undefined;
  let backup = `${path}.bak`;
  for (let number = 2; exists(backup); number++) backup = `${path}.${number}.bak`;
  // As bytes, since a file that is being reset may not be text at all.
  Deno.writeFileSync(backup, Deno.readFileSync(path), { mode: 0o600, createNew: true });
  return backup;
}
