import type { Edit, Installation } from "../lib/agents/kit/installer.ts";
import { readSettings, withText, writeSettings } from "../lib/agents/kit/settings_file.ts";
import { writeAtomic } from "../lib/base/files.ts";
import { loadConfig } from "../lib/config/read/load.ts";
import { noticesOf } from "../lib/model/notices.ts";
import { INSTALLERS } from "./agents.ts";
import { backupFile, prepareFolder } from "./backups.ts";

/** What is to become of one of the agent's files. Null stands for no file. */
export interface Change {
  path: string;
  edit: Edit;
  before: string | null;
  after: string | null;
  /** Whether `before` has entries of ours. */
  hadOurs: boolean;
  /** The entries of ours that cannot be taken out. */
  leftovers: string[];
  warnings: string[];
}

/** `next` is given a file's text as it is, and `without` our entries. */
function plan(
  installation: Installation,
  next: (edit: Edit, before: string | null, text: string, without: string) => string | null,
): Change[] {
  const notices = noticesOf(loadConfig(installation.locations.config));
  const edits = INSTALLERS[installation.agent].edits(installation, notices);
  return edits.filter(({ option }) => !option || installation.options[option]).map((edit) => {
    const { path } = edit;
    const before = readSettings(path);
    return withText(path, before, (text) => {
      const without = edit.remove(text);
      const after = next(edit, before, text, without);
      const warnings = withText(path, after, (changed) => edit.warnings?.(text, changed) ?? []);
      const leftovers = edit.leftovers?.(without) ?? [];
      return { path, edit, before, after, hadOurs: without !== text || leftovers.length > 0, leftovers, warnings };
    });
  });
}

/** What installing would do to each file. Throws if one cannot be parsed. */
export function planInstall(installation: Installation): Change[] {
  return plan(installation, (edit, _before, text) => edit.add(text));
}

/** What uninstalling would do to each file. `originals` are the files as they were before the install. */
export function planUninstall(installation: Installation, originals: Record<string, string | null>): Change[] {
  return plan(installation, ({ path, add, remove }, before, text, without) => {
    if (without === text) return before;
    // Taking entries out cannot tell `{}` from `{"hooks": {}}` or from no file. If nothing else changed, this can.
    const untouched = path in originals && withText(path, originals[path], (first) => {
      const installed = add(first);
      return installed === text || remove(installed) === without;
    });
    return untouched ? originals[path] : without || null;
  });
}

export const isReal = ({ before, after }: Change): boolean => before !== after;

/** One of the agent's files cannot be changed, as when a package manager owns it. */
export class UnwritableFile extends Error {
  constructor(readonly change: Change, cause: unknown) {
    super(`Cannot write "${change.path}" (${(cause as Error).message.split(/ \(os error|: /)[0].toLowerCase()})`);
  }
}

/** Throws if a file that is to change is read-only. Replacing it by a rename would not ask. */
export function checkWritable(change: Change): void {
  try {
    if (isReal(change) && change.before !== null) Deno.openSync(change.path, { write: true }).close();
  } catch (error) {
    throw new UnwritableFile(change, error);
  }
}

/** Backs a file up, and then changes it. */
export function applyChange(agentHome: string, change: Change): void {
  if (!isReal(change)) return;
  prepareFolder(agentHome);
  if (change.before !== null) writeAtomic(backupFile(agentHome, change.path), change.before);
  try {
    writeSettings(change.path, change.after);
  } catch (error) {
    throw new UnwritableFile(change, error);
  }
}
