import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { agentHome } from "../lib/agents/kit/agent.ts";
import type { Installation, Installer } from "../lib/agents/kit/installer.ts";
import { AGENTS, findAgent } from "../lib/agents/registry.ts";
import { processEnv } from "../lib/base/env.ts";
import { absolute } from "../lib/base/locations.ts";
import { which } from "../lib/base/which.ts";

/** Each agent's installer, by its id. */
export const INSTALLERS: Record<string, Installer> = Object.fromEntries(
  await Promise.all(AGENTS.map(async (agent) => [agent.id, await agent.installer()])),
);

/** The files that make the repository a marketplace and a plugin. That route runs the sources with the Deno on PATH. */
export const MANIFESTS: object = Object.assign({}, ...Object.values(INSTALLERS).map(({ manifests }) => manifests));

/** The agent's own folder, in this environment. */
export function homeOf(agent: string): string {
  return resolve(absolute(agentHome(findAgent(agent)!, processEnv)));
}

/** The file that holds the entries of the user's scope. */
export function userFile(agent: string, agentHome: string): string {
  return INSTALLERS[agent].scopes(agentHome, Deno.cwd()).user;
}

/** The files of an installation that are wholly ours. */
export const ownFiles = (it: Installation): Record<string, string> => INSTALLERS[it.agent].ownFiles?.(it) ?? {};

/** Whether the agent seems to be on this machine. */
export function isPresent(agent: string): boolean {
  return existsSync(homeOf(agent)) || which(agent) !== undefined;
}
