import { isSameFile } from "../../base/links.ts";
import { locate } from "../../base/locations.ts";
import { type Draft, openDraft, saveDraft } from "../../config/edit/draft.ts";
import { convert } from "../../config/import/convert.ts";
import { merge, type Merged } from "../../config/import/merge.ts";
import { findImports } from "../../config/predecessors/discover.ts";
import { loadConfig } from "../../config/read/load.ts";
import { variablesOf } from "../../config/read/secrets.ts";
import type { Invocation } from "../kit/command.ts";
import { plain, print, printJson, style, tilde } from "../kit/output.ts";
import { printProblems } from "../kit/phrases.ts";
import { printTable, printWrapped } from "../kit/wrap.ts";
import { overrideNote } from "./config.ts";

/** What became of one file. */
export type Imported = { file: string } & ({ error: string } | ({ format: string } & Omit<Merged, "text">));

/** `beckon import`: adds the settings of other notifiers to our own file. */
export function importSettings({ args, flags, locations }: Invocation): number {
  const draft = openDraft(locations.config);
  const files = args.length > 0
    ? [locate({ config: args[0] }).config.file!]
    : findImports().filter((file) => !isSameFile(file, draft.path));
  const before = draft.sources.length > 0 ? "" : draft.text;
  const copied = [...draft.sources];
  const results = files.map((file) => importInto(draft, file));
  const changed = results.some((result) => !("error" in result)) && draft.text !== before;
  const saved = changed && !flags.has("dry-run");
  if (saved) saveDraft(draft);
  const problems = saved ? loadConfig({ ...locations.config, file: draft.path }).problems : [];

  if (flags.has("json")) printJson({ path: draft.path, saved, files: results, problems });
  else if (files.length === 0) print("Found no file of another notifier. Name one: beckon import FILE");
  else {
    results.forEach(printResult);
    for (const source of saved ? copied.filter((source) => !files.includes(source)) : []) {
      printWrapped(`Also copied ${tilde(source)}, which was in use.`);
    }
    const outcome = saved ? `Saved ${tilde(draft.path)}. Try it with: beckon test` : `Would save ${tilde(draft.path)}.`;
    printWrapped(changed ? outcome : "Nothing was changed.");
    printProblems([...problems, ...saved ? overrideNote(locations.config, draft.path) : []]);
  }
  return Number(files.length === 0 || results.some((result) => "error" in result));
}

/** Merges one file into a draft. One that cannot be taken over leaves the draft as it was. */
export function importInto(draft: Draft, file: string): Imported {
  try {
    if (isSameFile(file, draft.path)) throw new Error("it is Beckon's own file");
    const converted = convert(file);
    const [own, theirs] = [draft.path, file].map((path) => variablesOf(path));
    // A draft that began as a copy of this file has all of it already.
    const copied = draft.sources.some((source) => isSameFile(source, file));
    const { text, ...lists } = merge(copied ? "" : draft.text, converted, (name) => own(name) ?? theirs(name));
    if (!copied) Object.assign(draft, { text, sources: [...draft.sources, file] });
    return { file, format: converted.format, ...lists };
  } catch (error) {
    return { file, error: (error as Error).message };
  }
}

function printResult(result: Imported): void {
  if ("error" in result) {
    return printWrapped(`Cannot import ${tilde(result.file)}: ${plain(result.error)}`, style.red("✗ "));
  }
  printWrapped(`${tilde(result.file)} (${result.format})`, style.green("✓ "));
  const rows = { added: result.added, "kept yours": result.kept, "left out": result.dropped };
  printTable(
    Object.entries(rows).filter(([, list]) => list.length).map(([how, list]) => [how, plain(list.join(", "))]),
  );
}
