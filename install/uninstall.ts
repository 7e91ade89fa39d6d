import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Site } from "../lib/agents/kit/installer.ts";
import { folderIn, PROGRAMS } from "../lib/agents/kit/layout.ts";
import { readSettings } from "../lib/agents/kit/settings_file.ts";
import type { AgentId } from "../lib/agents/registry.ts";
import { WINDOWS } from "../lib/base/env.ts";
import { removeIfThere } from "../lib/base/files.ts";
import type { Locations } from "../lib/base/locations.ts";
import { ANY } from "../lib/model/signal.ts";
import { tryLock } from "../lib/store/lock.ts";
import { isPending } from "../lib/store/pending.ts";
import { submit } from "../lib/store/spool.ts";
import { unregisterAppId } from "../windows/app_id.ts";
import { homeOf, INSTALLERS } from "./agents.ts";
import { applyChange, backupFile, planUninstall } from "./changes.ts";
import { updateLauncher } from "./launcher.ts";
import { discard, removeIfEmpty } from "./place.ts";
import { findRecords, listHomes, readRecord, recordFile, writeRecord } from "./record.ts";

/** What to take out of one agent. */
export interface Removal {
  site: Site;
  originals: Record<string, string | null>;
  /** The files that keep our entries. While there are any, the program stays. */
  staying: string[];
}

/** Looks up an agent's install, or only its entries in `file`. Entries are found even if the record is gone. */
export function removalOf(agent: AgentId, locations: Locations, file?: string): Removal {
  const home = homeOf(agent);
  const record = readRecord(agent, home);
  const known = record ?? { agent, home, locations, layout: "bundle" as const, legacyNotify: true, sidecar: true };
  const all = record?.settings ?? [];
  const { user } = INSTALLERS[agent].scopes(home, Deno.cwd());
  const staying = file ? all.filter((path) => path !== file) : [];
  const settings = file ? [file] : [...new Set([user, ...all])];
  const site = { ...known, settings, legacyNotify: known.legacyNotify && staying.length === 0 };
  return { site, originals: record?.originals ?? {}, staying };
}

/** Cancels an agent's alerts, which no hook will end any more. Returns whether the worker has left. */
async function cancelAlerts({ agent, locations }: Site): Promise<boolean> {
  if (!isPending(locations.state)) return true;
  submit(locations, { agent, session: ANY, at: Date.now(), proofs: ["cleared"] });
  for (let tries = 0; tries < 100; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 50));
    using lock = isPending(locations.state) ? undefined : tryLock(locations.state);
    if (lock) return true;
  }
  return false;
}

/** Takes the entries out, and then what they named. Returns the folder if some of it is still in use. */
export async function uninstallSite({ site, originals, staying }: Removal, state: string): Promise<string | undefined> {
  for (const change of planUninstall(site, originals)) {
    applyChange(site.home, change);
    // A file that is again as it was needs no backup.
    if (readSettings(change.path) === originals[change.path]) removeIfThere(backupFile(site.home, change.path));
  }
  const record = readRecord(site.agent, site.home);
  if (record && staying.length > 0) return void writeRecord({ ...record, settings: staying });
  const idle = !record || await cancelAlerts(site);
  for (const path of Object.keys(INSTALLERS[site.agent].ownFiles?.(site) ?? {})) removeIfThere(path);
  const folder = folderIn(site.home);
  removeIfThere(recordFile(site.agent, site.home));
  listHomes(state);
  const remaining = findRecords(state);
  updateLauncher(remaining);
  if (WINDOWS && remaining.length === 0) unregisterAppId();
  if (remaining.some(({ home }) => home === site.home)) return undefined;
  // The worker that serves another agent may have been started from here, and loads its files as it needs them.
  if (!idle && remaining.length > 0) return folder;
  const gone = removeProgram(folder);
  // Left behind, an empty home would pass for an agent that is on this machine.
  record?.made.forEach(removeIfEmpty);
  return gone ? undefined : folder;
}

/** Deletes the program's files. Anything else, such as a `--home` that the user put there, stays. */
function removeProgram(folder: string): boolean {
  const isOurs = (name: string): boolean =>
    Object.values(PROGRAMS).includes(name) || /^beckon\.cmd$|\.(js|tmp|aside)$/.test(name);
  const gone = existsSync(folder) ? readdirSync(folder).filter(isOurs).map((name) => discard(join(folder, name))) : [];
  removeIfEmpty(folder);
  return gone.every(Boolean);
}
