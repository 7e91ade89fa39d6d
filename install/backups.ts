// People keep their agent's home in git, with its settings ignored for the tokens in them. So every file of ours, a
// copy of those settings above all, lies in one folder that git ignores.
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { programFolder } from "../lib/agents/kit/layout.ts";
import { rename, writeIfChanged } from "../lib/base/files.ts";

const BACKUP = ".beckon-backup";
export const GITIGNORE = ".gitignore";

/** Makes our folder, and moves into it the backups that 0.1.0 kept beside it. */
export function prepareFolder(agentHome: string): void {
  const folder = programFolder(agentHome);
  writeIfChanged(join(folder, GITIGNORE), "*\n");
  for (const name of readdirSync(agentHome)) {
    if (name.endsWith(BACKUP)) rename(join(agentHome, name), join(folder, name));
  }
}

/** Where a file's last text is kept. */
export function backupFile(agentHome: string, path: string): string {
  const tag = dirname(path) === agentHome ? "" : `.${createHash("sha256").update(path).digest("hex").slice(0, 8)}`;
  return join(programFolder(agentHome), basename(path) + tag + BACKUP);
}
