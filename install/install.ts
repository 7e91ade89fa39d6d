import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import manifest from "../deno.json" with { type: "json" };
import type { Site } from "../lib/agents/kit/installer.ts";
import { folderIn, hookProgram } from "../lib/agents/kit/layout.ts";
import { run } from "../lib/base/run.ts";
import { INSTALLERS } from "./agents.ts";
import { applyChange, type Change, isReal, planInstall } from "./changes.ts";
import { updateLauncher } from "./launcher.ts";
import { placeProgram, retire } from "./place.ts";
import { checkStarts, type Program } from "./program.ts";
import { findRecords, type InstallRecord, listHomes, readRecord, writeIfChanged, writeRecord } from "./record.ts";

/** What installing did for one agent. */
export interface Installed {
  site: Site;
  changes: Change[];
  /** Whether the program's files are other ones than before. */
  upgraded: boolean;
}

/** A recorded install without the files that its entries were taken out of by hand, or that went with a project. */
export function stillInstalled(record: InstallRecord): InstallRecord {
  const kept = planInstall(record).filter(({ hadOurs }) => hadOurs).map(({ path }) => path);
  const settings = record.settings.filter((path) => kept.includes(path));
  return { ...record, settings, legacyNotify: record.legacyNotify && kept.length > settings.length };
}

/** Installs the program and the entries. At every step, whatever an entry names is already there. */
export async function installSites(wanted: Site[], program: Program, state: string): Promise<Installed[]> {
  const sites = wanted.map((site) => ({ ...site, layout: program.layout }));
  const folders = sites.map(({ home }) => folderIn(home));
  const missing = sites.map(({ home, settings }) => [...settings.map(dirname), home].filter((it) => !existsSync(it)));
  for (const [index, folder] of folders.entries()) {
    placeProgram(program, folder, index > 0 ? folders[0] : undefined);
    if (index === 0) await checkStarts(folder, program.layout);
    await run([...hookProgram(sites[index]), "--warm"], { timeout: 60_000 });
  }
  const results = sites.map((site, index) => installEntries(site, program.files.map(([name]) => name), missing[index]));
  listHomes(state);
  updateLauncher(findRecords(state));
  return results;
}

function installEntries(site: Site, files: string[], made: string[]): Installed {
  const earlier = readRecord(site.agent, site.home);
  // Planned afresh: the agent may have saved its settings while the program was being built.
  const changes = planInstall(site);
  const originals = { ...earlier?.originals };
  for (const { path, before, hadOurs } of changes) if (!hadOurs) originals[path] = before;
  for (const [path, text] of Object.entries(INSTALLERS[site.agent].ownFiles?.(site) ?? {})) writeIfChanged(path, text);
  writeRecord({
    ...site,
    version: manifest.version,
    changedAt: earlier && !changes.some(isReal) ? earlier.changedAt : Date.now(),
    originals,
    made: [...new Set([...earlier?.made ?? [], ...made])],
    files,
    retired: retire(folderIn(site.home), files, earlier),
  });
  for (const change of changes) applyChange(site.home, change);
  return { site, changes, upgraded: !isDeepStrictEqual([earlier?.version, earlier?.files], [manifest.version, files]) };
}
