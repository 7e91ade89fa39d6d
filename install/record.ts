import * as z from "zod/mini";
import type { Installation } from "../lib/agents/kit/installer.ts";
import { AGENTS } from "../lib/agents/registry.ts";
import { readIfThere, removeIfThere, writeIfChanged } from "../lib/base/files.ts";
import { decode, encode, type Format, type Migration } from "../lib/base/format.ts";
import { statePath } from "../lib/base/state_names.ts";
import { possibleHomes, recordFile } from "./installed_agents.ts";

const names = z.array(z.string());
const schema = z.object({
  agent: z.string(),
  agentHome: z.string(),
  layout: z.enum(["executable", "bundle"]),
  locations: z.object({ config: z.object({ folder: z.string(), file: z.optional(z.string()) }), state: z.string() }),
  settingsFiles: names,
  agentVersion: z.optional(z.string()),
  options: z.record(z.string(), z.boolean()),
  /** Beckon's. */
  version: z.string(),
  /** When the entries last changed, in wall-clock milliseconds. */
  changedAt: z.number(),
  /** Each edited file as it was without us. Null: there was none. */
  originals: z.record(z.string(), z.nullable(z.string())),
  /** The folders of the agent's that were not there without us. */
  made: names,
  /** The names of the program's files. */
  files: names,
  /** The files of earlier versions, each with the time at which it was replaced. */
  retired: z.record(z.string(), z.number()),
});

/** What an install leaves beside the program, for upgrades, `uninstall` and `doctor`. */
export type InstallRecord = z.infer<typeof schema>;

/** Format 1 had a field for each option of any agent. */
const gatherOptions: Migration = ({ home, settings, legacyNotify, sidecar, ...rest }) => ({
  ...rest,
  agentHome: home,
  settingsFiles: settings,
  options: { ...(legacyNotify === true && { "legacy-notify": true }), ...(sidecar === false && { sidecar }) },
});

const RECORD: Format<InstallRecord> = { schema, migrations: [gatherOptions], versionField: "format" };

/** The record in an agent's home, unless it is damaged: the next install writes it afresh. Throws on a newer one. */
export function readRecord(agent: string, agentHome: string): InstallRecord | undefined {
  const path = recordFile(agent, agentHome);
  const { status, value } = decode(RECORD, readIfThere(path) ?? "");
  if (status === "newer") throw new Error(`"${path}" was written by a newer Beckon, so use that one`);
  // One that came along when the home was copied describes another place.
  return value?.agent === agent && value.agentHome === agentHome ? value : undefined;
}

export function writeRecord(record: InstallRecord): void {
  writeIfChanged(recordFile(record.agent, record.agentHome), `${encode(RECORD, schema.parse(record), 2)}\n`);
}

/** Every install that can be found. */
export function findRecords(stateFolder: string): InstallRecord[] {
  return AGENTS.flatMap((agent) => possibleHomes(agent, stateFolder).flatMap((it) => readRecord(agent.id, it) ?? []));
}

/** The records of installations other than these. */
export function except(records: InstallRecord[], these: Installation[]): InstallRecord[] {
  return records.filter(({ agent, agentHome }) =>
    !these.some((it) => it.agent === agent && it.agentHome === agentHome)
  );
}

/** Brings the state's list of homes up to date. */
export function listHomes(stateFolder: string): void {
  const homes = findRecords(stateFolder).map(({ agentHome }) => agentHome).sort();
  if (homes.length > 0) writeIfChanged(statePath(stateFolder, "homes"), JSON.stringify(homes));
  else removeIfThere(statePath(stateFolder, "homes"));
}
