// Where installs may be. It loads no installer and no package, so that `status` can afford it.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Agent, agentHome } from "../lib/agents/kit/agent.ts";
import { programFolder } from "../lib/agents/kit/layout.ts";
import { AGENTS, findAgent } from "../lib/agents/registry.ts";
import { processEnv } from "../lib/base/env.ts";
import { readIfThere } from "../lib/base/files.ts";
import { absolute } from "../lib/base/locations.ts";
import { statePath } from "../lib/base/state_names.ts";

/** The agent's own folder, in this environment. */
export const homeOf = (agent: string): string => resolve(absolute(agentHome(findAgent(agent)!, processEnv)));

export const recordFile = (agent: string, agentHome: string): string => join(programFolder(agentHome), `${agent}.json`);

/** The homes that were installed into, since the variable that named one may not be set next time. */
function listedHomes(stateFolder: string): string[] {
  try {
    return JSON.parse(readIfThere(statePath(stateFolder, "homes")) ?? "[]").map(String);
  } catch {
    // The next install writes it afresh.
    return [];
  }
}

/** The homes in which an agent may have Beckon: today's, the standard one, and those listed in the state. */
export function possibleHomes({ id, home }: Agent, stateFolder: string): string[] {
  return [...new Set([homeOf(id), resolve(home.standard(processEnv)), ...listedHomes(stateFolder)])];
}

/** The ids of the agents that `install` has put Beckon into. One that has it as a plugin is not among them. */
export function installedAgents(stateFolder: string): string[] {
  return AGENTS.filter((agent) => possibleHomes(agent, stateFolder).some((it) => existsSync(recordFile(agent.id, it))))
    .map(({ id }) => id);
}
