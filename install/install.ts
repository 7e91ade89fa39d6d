import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import manifest from "../deno.json" with { type: "json" };
import { hookCommand } from "../lib/agents/kit/entry.ts";
import type { Installation, Layout } from "../lib/agents/kit/installer.ts";
import { programFolder, PROGRAMS, trialEnvironment } from "../lib/agents/kit/layout.ts";
import { readSettings, writeSettings } from "../lib/agents/kit/settings_file.ts";
import { IS_ROOT, processEnv } from "../lib/base/env.ts";
import { writeIfChanged } from "../lib/base/files.ts";
import { run } from "../lib/base/run.ts";
import { DENO_RUN } from "../lib/base/self.ts";
import { ownFiles } from "./agents.ts";
import { prepareFolder } from "./backups.ts";
import { applyChange, type Change, isReal, planInstall } from "./changes.ts";
import { recordFile } from "./installed_agents.ts";
import { discard, placeProgram, removeIfEmpty, retire } from "./place.ts";
import { checkStarts, type Program } from "./program.ts";
import { type InstallRecord, readRecord, writeRecord } from "./record.ts";

/** What installing did for one agent. */
export interface Installed {
  installation: Installation;
  changes: Change[];
  /** Whether the program's files are other ones than before. */
  upgraded: boolean;
  earlierVersion?: string;
}

/** A recorded install without the files that its entries were taken out of by hand, or that went with a project. */
export function stillInstalled(record: InstallRecord): InstallRecord {
  const gone = planInstall(record).filter(({ hadOurs }) => !hadOurs);
  const settingsFiles = record.settingsFiles.filter((path) => !gone.some((change) => change.path === path));
  const options = { ...record.options };
  for (const { edit: { option } } of gone) if (option) delete options[option];
  return { ...record, settingsFiles, options };
}

/**
 * Installs the program and the entries. At every step, whatever an entry names is already there. `undo` is given what
 * takes a failed install back. A program that was upgraded stays so, as it serves the earlier entries too.
 */
export async function installAll(
  wanted: Installation[],
  program: Program,
  undo: DisposableStack,
): Promise<Installed[]> {
  const installations = wanted.map((each) => ({ ...each, layout: program.layout }));
  const folders = installations.map(({ agentHome }) => programFolder(agentHome));
  const made = wanted.map((it) => [...it.settingsFiles.map(dirname), it.agentHome].flatMap(missingFolders));
  undo.defer(() => made.flat().forEach(removeIfEmpty));
  for (const [index, installation] of installations.entries()) {
    const folder = folders[index];
    if (!existsSync(folder)) undo.defer(() => discard(folder));
    prepareFolder(installation.agentHome);
    placeProgram(program, folder, index > 0 ? folders[0] : undefined);
    if (index === 0) await checkStarts(folder, program.layout);
    for (const [path, text] of Object.entries(ownFiles(installation))) {
      restoreOnUndo(path, undo);
      writeIfChanged(path, text, text.startsWith("#!") ? 0o700 : 0o600);
    }
    // With no payload, the hook only fills Deno's code cache.
    await run(hookCommand(installation), { timeout: 60_000 });
    await warmWorker(folder, program.layout);
  }
  const files = program.files.map(([name]) => name);
  return installations.map((installation, index) => installEntries(installation, files, made[index], undo));
}

/** A folder and each one above it, as far as they are not there. The deepest comes first. */
function missingFolders(folder: string): string[] {
  return existsSync(folder) || dirname(folder) === folder ? [] : [folder, ...missingFolders(dirname(folder))];
}

function restoreOnUndo(path: string, undo: DisposableStack): void {
  const before = readSettings(path);
  undo.defer(() => readSettings(path) === before || writeSettings(path, before));
}

function installEntries(installation: Installation, files: string[], made: string[], undo: DisposableStack): Installed {
  const { agent, agentHome } = installation;
  const earlier = readRecord(agent, agentHome);
  // Planned afresh: the agent may have saved its settings while the program was being built.
  const changes = planInstall(installation);
  const originals = { ...earlier?.originals };
  for (const { path, before, hadOurs } of changes) if (!hadOurs) originals[path] = before;
  for (const path of [recordFile(agent, agentHome), ...changes.map(({ path }) => path)]) restoreOnUndo(path, undo);
  writeRecord({
    ...installation,
    version: manifest.version,
    changedAt: earlier && !changes.some(isReal) ? earlier.changedAt : Date.now(),
    originals,
    made: [...new Set([...earlier?.made ?? [], ...made])],
    files,
    retired: retire(programFolder(agentHome), files, earlier),
  });
  for (const change of changes) applyChange(agentHome, change);
  const upgraded = !isDeepStrictEqual([earlier?.version, earlier?.files], [manifest.version, files]);
  return { installation, changes, upgraded, earlierVersion: earlier?.version };
}

/** Fills the code cache that a bundle's worker will use. Root leaves no cache in a user's folder. */
async function warmWorker(folder: string, layout: Layout): Promise<void> {
  if (layout !== "bundle" || (IS_ROOT && statSync(folder).uid !== 0)) return;
  const env = { ...trialEnvironment(folder), DENO_DIR: processEnv("DENO_DIR") };
  await run([join(folder, PROGRAMS.bundle), ...DENO_RUN, join(folder, "worker.js"), "--warm"], {
    env,
    timeout: 60_000,
  });
}
