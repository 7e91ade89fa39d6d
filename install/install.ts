import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import manifest from "../deno.json" with { type: "json" };
import type { Installation } from "../lib/agents/kit/installer.ts";
import { hookProgram, programFolder } from "../lib/agents/kit/layout.ts";
import { writeIfChanged } from "../lib/base/files.ts";
import { run } from "../lib/base/run.ts";
import { ownFiles } from "./agents.ts";
import { applyChange, type Change, isReal, planInstall } from "./changes.ts";
import { updateLauncher } from "./launcher.ts";
import { placeProgram, retire } from "./place.ts";
import { checkStarts, type Program } from "./program.ts";
import { findRecords, type InstallRecord, listHomes, readRecord, writeRecord } from "./record.ts";

/** What installing did for one agent. */
export interface Installed {
  installation: Installation;
  changes: Change[];
  /** Whether the program's files are other ones than before. */
  upgraded: boolean;
}

/** A recorded install without the files that its entries were taken out of by hand, or that went with a project. */
export function stillInstalled(record: InstallRecord): InstallRecord {
  const gone = planInstall(record).filter(({ hadOurs }) => !hadOurs);
  const settingsFiles = record.settingsFiles.filter((path) => !gone.some((change) => change.path === path));
  const options = { ...record.options };
  for (const { option } of gone) if (option) delete options[option];
  return { ...record, settingsFiles, options };
}

/** Installs the program and the entries. At every step, whatever an entry names is already there. */
export async function installAll(wanted: Installation[], program: Program, stateFolder: string): Promise<Installed[]> {
  const installations = wanted.map((each) => ({ ...each, layout: program.layout }));
  const folders = installations.map(({ agentHome }) => programFolder(agentHome));
  const missing = wanted.map((it) => [...it.settingsFiles.map(dirname), it.agentHome].filter((at) => !existsSync(at)));
  for (const [index, folder] of folders.entries()) {
    placeProgram(program, folder, index > 0 ? folders[0] : undefined);
    if (index === 0) await checkStarts(folder, program.layout);
    await run([...hookProgram(installations[index]), "--warm"], { timeout: 60_000 });
  }
  const files = program.files.map(([name]) => name);
  const results = installations.map((installation, index) => installEntries(installation, files, missing[index]));
  listHomes(stateFolder);
  updateLauncher(findRecords(stateFolder));
  return results;
}

function installEntries(installation: Installation, files: string[], made: string[]): Installed {
  const earlier = readRecord(installation.agent, installation.agentHome);
  // Planned afresh: the agent may have saved its settings while the program was being built.
  const changes = planInstall(installation);
  const originals = { ...earlier?.originals };
  for (const { path, before, hadOurs } of changes) if (!hadOurs) originals[path] = before;
  for (const [path, text] of Object.entries(ownFiles(installation))) writeIfChanged(path, text);
  writeRecord({
    ...installation,
    version: manifest.version,
    changedAt: earlier && !changes.some(isReal) ? earlier.changedAt : Date.now(),
    originals,
    made: [...new Set([...earlier?.made ?? [], ...made])],
    files,
    retired: retire(programFolder(installation.agentHome), files, earlier),
  });
  for (const change of changes) applyChange(installation.agentHome, change);
  const upgraded = !isDeepStrictEqual([earlier?.version, earlier?.files], [manifest.version, files]);
  return { installation, changes, upgraded };
}
