import { join } from "node:path";
import { parseToml } from "../lib/agents/codex/notify.ts";
import { packagesIn } from "../lib/agents/reasonix/installer.ts";
import type { AgentId } from "../lib/agents/registry.ts";
import { readIfThere } from "../lib/base/files.ts";
import { valueAt } from "../lib/base/jsonc.ts";

/** The names of the plugins that an agent has switched on, without their marketplaces. */
export function enabledPlugins(agent: AgentId, home: string): string[] {
  const read = (name: string): string => (readIfThere(join(home, name)) ?? "").replace(/^\ufeff/, "");
  const listings: Record<AgentId, () => [string, unknown][]> = {
    codex: () => Object.entries(parseToml(read("config.toml")).plugins ?? {}).map(([id, { enabled }]) => [id, enabled]),
    claude: () => Object.entries(valueAt<object>(read("settings.json"), ["enabledPlugins"], "object") ?? {}),
    reasonix: () => packagesIn(read("plugin-packages.json")).map((each) => [String(each?.name), each?.enabled]),
    dsh: () => [],
  };
  try {
    return listings[agent]().filter(([, enabled]) => enabled !== false).map(([id]) => id.split("@")[0]);
  } catch {
    // A broken file is reported where it is read for the other checks.
    return [];
  }
}
