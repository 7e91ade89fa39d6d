// What in Codex's own settings keeps our hooks from running.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { WINDOWS } from "../../base/env.ts";
import { valueAt } from "../../base/jsonc.ts";
import { pathFolders } from "../../base/which.ts";
import { fault, type Finding, warning } from "../../model/finding.ts";
import { commandsIn, laxJson } from "../kit/hook_groups.ts";
import type { Inspection, Installation } from "../kit/installer.ts";
import { parseToml } from "./notify.ts";

export function inspections({ agentHome, settingsFiles, options }: Installation): Inspection[] {
  const configFile = join(agentHome, "config.toml");
  const config: Inspection = {
    path: configFile,
    commands: (text) => [parseToml(text).notify],
    obstacles(text) {
      const features = (parseToml(text).features ?? {}) as Record<string, unknown>;
      const finding = options["legacy-notify"] ? warning : fault;
      return ["hooks", "codex_hooks"].filter((key) => features[key] === false).map((key) =>
        finding(`Codex runs no hooks, because "${configFile}" has ${key} = false.`, "Remove that line from [features].")
      );
    },
  };
  return [config, ...settingsFiles.map(hooksFile)];
}

function hooksFile(path: string): Inspection {
  const ignored = (why: string, fix: string): Finding[] => [fault(`Codex ignores all of "${path}": ${why}.`, fix)];
  function obstacles(text: string, hasBom: boolean): Finding[] {
    const stray = Object.keys(valueAt(text, [], "object") ?? {}).find((key) =>
      key !== "hooks" && key !== "description"
    );
    if (hasBom) return ignored("it starts with a BOM", "Run beckon install codex, which saves it without.");
    if (stray) return ignored(`it has the key "${stray}"`, "Remove that key.");
    return [...laxJson("Codex", path, text), ...(WINDOWS ? storeAlias() : [])];
  }
  return { path, obstacles, commands: commandsIn };
}

/** An app execution alias cannot be followed like a link, so `which` would miss it. */
function storeAlias(): Finding[] {
  const first = pathFolders().find((folder) => lstatSync(join(folder, "pwsh.exe"), { throwIfNoEntry: false }));
  if (!first || !/[\\/]WindowsApps([\\/]|$)/i.test(first)) return [];
  return [warning(
    "pwsh is the Microsoft Store's alias, which some Codex builds cannot start hooks through.",
    "If no hook runs, install PowerShell from its MSI, or switch the alias off in Windows's settings.",
  )];
}
