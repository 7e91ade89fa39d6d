import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { claude } from "../lib/agents/claude/installer.ts";
import { codex } from "../lib/agents/codex/installer.ts";
import { dsh } from "../lib/agents/dsh/installer.ts";
import type { Installer } from "../lib/agents/kit/installer.ts";
import { reasonix } from "../lib/agents/reasonix/installer.ts";
import { AGENT_NAMES, type AgentId } from "../lib/agents/registry.ts";
import { processEnv, userHome } from "../lib/base/env.ts";
import { which } from "../lib/base/which.ts";

/** Each agent's installer. */
export const INSTALLERS: Record<AgentId, Installer> = { codex, claude, reasonix, dsh };

/** Every agent, in the order in which they are shown. */
export const AGENTS = Object.keys(AGENT_NAMES) as AgentId[];

/** A path as the user gave it, made absolute. No shell expands `~` in quotes, or after `=`. */
export function absolute(path: string): string {
  return /^~([\\/]|$)/.test(path) ? join(userHome(), path.slice(1)) : resolve(path);
}

/** The agent's own folder, in this environment. */
export function homeOf(agent: AgentId): string {
  const { homeVariable, defaultHome } = INSTALLERS[agent];
  return absolute(processEnv(homeVariable)?.trim() || defaultHome());
}

/** Whether the agent seems to be on this machine. */
export function isPresent(agent: AgentId): boolean {
  return existsSync(homeOf(agent)) || which(agent) !== undefined;
}
