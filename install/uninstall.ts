import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Installation } from "../lib/agents/kit/installer.ts";
import { programFolder, PROGRAMS } from "../lib/agents/kit/layout.ts";
import { readSettings } from "../lib/agents/kit/settings_file.ts";
import { findAgent } from "../lib/agents/registry.ts";
import { WINDOWS } from "../lib/base/env.ts";
import { removeIfThere } from "../lib/base/files.ts";
import { linkTarget } from "../lib/base/links.ts";
import type { Locations } from "../lib/base/locations.ts";
import { run } from "../lib/base/run.ts";
import { statePath } from "../lib/base/state_names.ts";
import { desktopEntryFile } from "../lib/channels/desktop/freedesktop.ts";
import { ANY } from "../lib/model/signal.ts";
import { tryLock } from "../lib/store/lock.ts";
import { isPending } from "../lib/store/pending.ts";
import { submit } from "../lib/store/spool.ts";
import { unregisterAppId } from "../windows/app_id.ts";
import { ownFiles, userFile } from "./agents.ts";
import { backupFile, GITIGNORE } from "./backups.ts";
import { applyChange, planUninstall } from "./changes.ts";
import { BUNDLE_LIST } from "./compile.ts";
import { homeOf, recordFile } from "./installed_agents.ts";
import { updateBeckonCommand } from "./beckon_command.ts";
import { discard, removeIfEmpty } from "./place.ts";
import { findRecords, listHomes, readRecord, writeRecord } from "./record.ts";

/** What to take out of one agent. */
export interface Removal {
  installation: Installation;
  originals: Record<string, string | null>;
  /** The files that keep our entries. While there are any, the program stays. */
  staying: string[];
}

/** Looks up an agent's install, or only its entries in `file`. Entries are found even if the record is gone. */
export function removalOf(agent: string, locations: Locations, file?: string): Removal {
  const agentHome = homeOf(agent);
  const record = readRecord(agent, agentHome);
  const all = record?.settingsFiles ?? [];
  const staying = file ? all.filter((path) => path !== file) : [];
  const settingsFiles = file ? [file] : [...new Set([userFile(agent, agentHome), ...all])];
  const everyOption = Object.fromEntries(Object.keys(findAgent(agent)!.installFlags ?? {}).map((flag) => [flag, true]));
  const options = staying.length > 0 ? {} : record?.options ?? everyOption;
  const known = record ?? { agent, agentHome, locations, layout: "bundle" as const, originals: {} };
  return { installation: { ...known, settingsFiles, options }, originals: known.originals, staying };
}

/** Ends an agent's alerts and the watches on its turns, since no hook will do that any more. */
function endSessions({ agent, locations }: Installation): void {
  if (isPending(locations.state)) {
    submit(locations, { agent, session: ANY, at: Date.now(), proofs: ["cleared", "closed"] });
  }
}

/** Waits a few seconds for the worker to leave, and says whether it has. */
async function workerLeaves(stateFolder: string): Promise<boolean> {
  for (let tries = 0; tries < 100; tries++) {
    if (!existsSync(statePath(stateFolder, "workerLock"))) return true;
    using lock = isPending(stateFolder) ? undefined : tryLock(stateFolder);
    if (lock) return true;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  return false;
}

/** False only if `ps` shows that no worker was started from this folder. */
async function mayRunWorker(folder: string): Promise<boolean> {
  const listing = WINDOWS ? undefined : await run(["ps", "-axww", "-o", "args="]).catch(() => undefined);
  if (listing?.code !== 0) return true;
  const workers = listing.stdout.split("\n").filter((line) => /\bworker\b.* --state-dir /.test(line));
  // Under another locale, ps may show a name that is not ASCII with marks in it.
  return workers.some((line) => /[^ -~]/.test(folder) || line.includes(`${linkTarget(folder)}/`));
}

/** Takes the entries out, and then what they named. Returns the folder if some of it is still in use. */
export async function uninstallFrom(removal: Removal, stateFolder: string): Promise<string | undefined> {
  const { installation, installation: { agent, agentHome }, originals, staying } = removal;
  for (const change of planUninstall(installation, originals)) {
    applyChange(agentHome, change);
    // A file that is again as it was needs no backup.
    if (readSettings(change.path) === originals[change.path]) removeIfThere(backupFile(agentHome, change.path));
  }
  const record = readRecord(agent, agentHome);
  if (record && staying.length > 0) return void writeRecord({ ...record, settingsFiles: staying });
  if (record) endSessions(installation);
  for (const path of [...Object.keys(ownFiles(installation)), recordFile(agent, agentHome)]) removeIfThere(path);
  const folder = programFolder(agentHome);
  listHomes(stateFolder);
  const remaining = findRecords(stateFolder);
  updateBeckonCommand(remaining);
  if (remaining.length === 0) forgetBanners();
  if (remaining.some((other) => other.agentHome === agentHome)) return undefined;
  // The worker that serves another agent may have been started from here, and loads its files as it needs them.
  if (remaining.length === 0) await workerLeaves(installation.locations.state);
  else if (await mayRunWorker(folder) && !await workerLeaves(installation.locations.state)) return folder;
  const gone = removeProgram(folder);
  // Left behind, an empty home would pass for an agent that is on this machine.
  record?.made.toSorted().reverse().forEach(removeIfEmpty);
  return gone ? undefined : folder;
}

/** The first banner has told the desktop Beckon's name. */
function forgetBanners(): void {
  if (WINDOWS) unregisterAppId();
  else removeIfThere(desktopEntryFile());
}

/** Deletes the program's files and Deno's cache. A backup stays, and so does a `--home` that the user put there. */
function removeProgram(folder: string): boolean {
  if (!existsSync(folder)) return true;
  const isOurs = (name: string): boolean =>
    [...Object.values(PROGRAMS), BUNDLE_LIST, "beckon.cmd", ".cache", "Library"].includes(name) ||
    /\.(js|tmp|aside)$/.test(name);
  const gone = readdirSync(folder).filter(isOurs).map((name) => discard(join(folder, name)));
  if (readdirSync(folder).every((name) => name === GITIGNORE)) removeIfThere(folder);
  return gone.every(Boolean);
}
