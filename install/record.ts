import { join } from "node:path";
import type { Site } from "../lib/agents/kit/installer.ts";
import { folderIn } from "../lib/agents/kit/layout.ts";
import type { AgentId } from "../lib/agents/registry.ts";
import { readIfThere, removeIfThere, writeAtomic } from "../lib/base/files.ts";
import { AGENTS, homeOf, INSTALLERS } from "./agents.ts";

/** What an install leaves beside the program, for upgrades, `uninstall` and `doctor`. */
export interface InstallRecord extends Site {
  /** Beckon's. */
  version: string;
  /** When the entries last changed, in wall-clock milliseconds. */
  changedAt: number;
  /** Each edited file as it was without us. Null: there was none. */
  originals: Record<string, string | null>;
  /** The folders of the agent's that were not there without us. */
  made: string[];
  /** The names of the program's files. */
  files: string[];
  /** The files of earlier versions, each with the time at which it was replaced. */
  retired: Record<string, number>;
}

/** Where an agent's record is. */
export function recordFile(agent: AgentId, home: string): string {
  return join(folderIn(home), `${agent}.json`);
}

/** Lists the homes that were installed into, since the variable that named one may not be set next time. */
const homesFile = (state: string): string => join(state, "homes.json");

function readJson<T>(path: string): T | undefined {
  try {
    return JSON.parse(readIfThere(path)!);
  } catch {
    // The next install writes it afresh, and our entries are known by their text.
    return undefined;
  }
}

/** Writes a file of ours, unless it is already right. */
export function writeIfChanged(path: string, text: string, mode?: number): void {
  if (readIfThere(path) !== text) writeAtomic(path, text, mode);
}

/** The record in an agent's home. One that came along when the home was copied describes another place. */
export function readRecord(agent: AgentId, home: string): InstallRecord | undefined {
  const record = readJson<InstallRecord>(recordFile(agent, home));
  return record?.home === home ? record : undefined;
}

/** Saves a record. */
export function writeRecord(record: InstallRecord): void {
  writeIfChanged(recordFile(record.agent, record.home), `${JSON.stringify(record, null, 2)}\n`);
}

/** Every install that can be found: in today's homes, the default ones, and those listed in the state. */
export function findRecords(state: string): InstallRecord[] {
  const listed = readJson<string[]>(homesFile(state)) ?? [];
  return AGENTS.flatMap((agent) =>
    [...new Set([homeOf(agent), INSTALLERS[agent].defaultHome(), ...listed])]
      .flatMap((home) => readRecord(agent, home) ?? [])
  );
}

/** The records of installs other than these. */
export function except(records: InstallRecord[], sites: Site[]): InstallRecord[] {
  return records.filter(({ agent, home }) => !sites.some((site) => site.agent === agent && site.home === home));
}

/** Brings the state's list of homes up to date. */
export function listHomes(state: string): void {
  const homes = findRecords(state).map(({ home }) => home).sort();
  if (homes.length > 0) writeIfChanged(homesFile(state), JSON.stringify(homes));
  else removeIfThere(homesFile(state));
}
