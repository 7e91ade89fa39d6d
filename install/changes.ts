import { createHash } from "node:crypto";
import { basename, dirname, join } from "node:path";
import type { Edit, Site } from "../lib/agents/kit/installer.ts";
import { readSettings, withText, writeSettings } from "../lib/agents/kit/settings_file.ts";
import { writeAtomic } from "../lib/base/files.ts";
import { INSTALLERS } from "./agents.ts";

/** What is to become of one of the agent's files. Null stands for no file. */
export interface Change {
  path: string;
  before: string | null;
  after: string | null;
  /** Whether `before` has entries of ours. */
  hadOurs: boolean;
  warnings: string[];
}

/** `next` is given a file's text as it is, and `without` our entries. */
function plan(
  site: Site,
  next: (edit: Edit, before: string | null, text: string, without: string) => string | null,
): Change[] {
  return INSTALLERS[site.agent].edits(site).map((edit) => {
    const { path } = edit;
    const before = readSettings(path);
    return withText(path, before, (text) => {
      const without = edit.remove(text);
      const after = next(edit, before, text, without);
      const warnings = withText(path, after, (changed) => edit.warnings?.(text, changed) ?? []);
      return { path, before, after, hadOurs: without !== text, warnings };
    });
  });
}

/** What installing would do to each file. Throws if one cannot be parsed. */
export function planInstall(site: Site): Change[] {
  return plan(site, (edit, _before, text) => edit.add(text));
}

/** What uninstalling would do to each file. `originals` are the files as they were before the install. */
export function planUninstall(site: Site, originals: Record<string, string | null>): Change[] {
  return plan(site, ({ path, add, remove }, before, text, without) => {
    if (without === text) return before;
    // Taking entries out cannot tell `{}` from `{"hooks": {}}` or from no file. If nothing else changed, this can.
    const untouched = path in originals && withText(path, originals[path], (first) => {
      const installed = add(first);
      return installed === text || remove(installed) === without;
    });
    return untouched ? originals[path] : without;
  });
}

/** Whether a change changes anything. */
export function isReal({ before, after }: Change): boolean {
  return before !== after;
}

/** Where a file's last text is kept. Never in a project, where a copy of its settings could be committed. */
export function backupFile(home: string, path: string): string {
  const tag = dirname(path) === home ? "" : `.${createHash("sha256").update(path).digest("hex").slice(0, 8)}`;
  return join(home, `${basename(path)}${tag}.beckon-backup`);
}

/** Backs a file up, and then changes it. */
export function applyChange(home: string, change: Change): void {
  if (!isReal(change)) return;
  if (change.before !== null) writeAtomic(backupFile(home, change.path), change.before);
  writeSettings(change.path, change.after);
}
