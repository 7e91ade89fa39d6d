// What in an agent's own settings keeps our hooks from running, or makes alerts come twice.
import { join } from "node:path";
import type { Inspection, Installation } from "../lib/agents/kit/installer.ts";
import { PLUGIN } from "../lib/agents/kit/plugin.ts";
import { readSettings, withText } from "../lib/agents/kit/settings_file.ts";
import { readIfThere } from "../lib/base/files.ts";
import { PREDECESSOR_COMMAND } from "../lib/config/predecessors/commands.ts";
import { fault, type Finding, warning } from "../lib/model/finding.ts";
import { INSTALLERS } from "./agents.ts";

/** A file that is broken is an obstacle too. */
function inspect({ path, obstacles, commands }: Inspection): Finding[] {
  try {
    const content = readSettings(path);
    if (content === null) return [];
    return withText(path, content, (text) => [
      ...obstacles(text, text !== content),
      ...predecessors(path, commands?.(text) ?? []),
    ]);
  } catch (error) {
    return [fault(`${(error as Error).message}.`, "Mend that file.")];
  }
}

function predecessors(path: string, names: unknown[]): Finding[] {
  const found = new Set(names.flatMap((name) => PREDECESSOR_COMMAND.exec(JSON.stringify(name ?? ""))?.[0] ?? []));
  const fix = "Take its settings over with beckon import, then remove it there.";
  return [...found].map((name) =>
    warning(`Another notifier (${name}) is in "${path}", so you may be told twice.`, fix)
  );
}

/** The names of the plugins that an agent has switched on, without their marketplaces. */
export function enabledPlugins(agent: string, agentHome: string): string[] {
  const read = (name: string): string => (readIfThere(join(agentHome, name)) ?? "").replace(/^\ufeff/, "");
  try {
    return INSTALLERS[agent].enabledPlugins?.(read).map((id) => id.split("@")[0]) ?? [];
  } catch {
    // A broken file is reported where it is inspected.
    return [];
  }
}

/** Everything in the agent's settings that stands in the way of this installation. */
export function obstacles(installation: Installation): Finding[] {
  const { agent, agentHome, settingsFiles } = installation;
  const plugins = enabledPlugins(agent, agentHome);
  const twice = warning(
    "Beckon is also installed as a plugin, so each hook runs twice. You still get one alert.",
    `Remove the plugin, or run beckon uninstall ${agent}.`,
  );
  return [
    ...INSTALLERS[agent].inspections?.(installation).flatMap(inspect) ?? [],
    ...predecessors(join(agentHome, "plugins"), plugins),
    ...(plugins.includes(PLUGIN.name) && settingsFiles.length > 0 ? [twice] : []),
  ];
}
