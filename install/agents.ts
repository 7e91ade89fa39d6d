import { existsSync } from "node:fs";
import { launcherFile } from "../lib/agents/kit/entry.ts";
import type { Installation, Installer } from "../lib/agents/kit/installer.ts";
import { AGENTS } from "../lib/agents/registry.ts";
import { WINDOWS } from "../lib/base/env.ts";
import { which } from "../lib/base/which.ts";
import { launcherScript } from "./launcher_script.ts";
import { homeOf } from "./installed_agents.ts";

/** Each agent's installer, by its id. */
export const INSTALLERS: Record<string, Installer> = Object.fromEntries(
  await Promise.all(AGENTS.map(async (agent) => [agent.id, await agent.installer()])),
);

/** The files that make the repository a marketplace and a plugin. That route runs the sources with the Deno on PATH. */
export const MANIFESTS: object = Object.assign({}, ...Object.values(INSTALLERS).map(({ manifests }) => manifests));

/** The file that holds the entries of the user's scope. */
export function userFile(agent: string, agentHome: string): string {
  return INSTALLERS[agent].scopes(agentHome, Deno.cwd()).user;
}

/** The files of an installation that are wholly ours. The launcher comes first, since others name it. */
export function ownFiles(installation: Installation): Record<string, string> {
  const { hooks = [], ownFiles } = INSTALLERS[installation.agent];
  const launcher = WINDOWS ? {} : { [launcherFile(installation)]: launcherScript(installation, hooks) };
  return { ...launcher, ...ownFiles?.(installation) };
}

/** Whether the agent seems to be on this machine. */
export function isPresent(agent: string): boolean {
  return existsSync(homeOf(agent)) || which(agent) !== undefined;
}
