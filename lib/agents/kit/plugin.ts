// What the plugin manifests share. A plugin runs the sources, with the Deno on PATH.
import manifest from "../../../deno.json" with { type: "json" };
import { DENO_RUN_SOURCES, DISTURBING_VARIABLES } from "../../base/self.ts";

export const PLUGIN = {
  name: "beckon",
  version: manifest.version,
  description: "Calls you back when the agent needs you: a banner, then your phone, then the team chat",
};

/** The command of a plugin's hook. `root` is the plugin's folder, as the agent or its shell will fill it in. */
export function pluginCommand(agent: string, root: string): string {
  return `deno ${DENO_RUN_SOURCES.join(" ")} "${root}/scripts/hook.ts" ${agent}`;
}

/** The same as a line for a POSIX shell, which is silent and exits 0 even without Deno. */
export function pluginLine(agent: string, root: string): string {
  const command = `BECKON_AGENT_PID=$PPID ${pluginCommand(agent, root)}`;
  return `unset ${DISTURBING_VARIABLES.join(" ")}; ${command} >/dev/null 2>&1; exit 0`;
}

/**
 * One line for an agent that has no key for Windows, where it may choose PowerShell. To a POSIX shell the backticks
 * hold a comment, and `#>` begins one. To PowerShell all from `<#` to `#>` is a comment.
 */
export function pluginLineForAnyShell(agent: string, root: string): string {
  const forPowerShell = `>$null; ${pluginCommand(agent, root)} >$null 2>&1; exit 0`;
  return `echo \`# <#\` >/dev/null; ${pluginLine(agent, root)} #> ${forPowerShell}`;
}
