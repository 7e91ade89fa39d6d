import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { fault } from "../../model/finding.ts";
import type { Installer } from "../kit/installer.ts";
import { hookCommand } from "../kit/entry.ts";
import { addEntry, entryIn, removeEntry } from "./patch.ts";
import plugin from "./plugin.mjs" with { type: "text" };

/** dsh does not start when a plugin's file is gone, so it lies outside the folder that people delete by hand. */
const pluginFile = (agentHome: string): string => join(agentHome, "beckon-plugin.mjs");

/** A host plugin that forwards events to the hook, and its entry in cordis.patch.yml. */
export const installer: Installer = {
  scopes: (agentHome) => ({ user: join(agentHome, "cordis.patch.yml") }),
  edits: (installation) =>
    installation.settingsFiles.map((path) => ({
      path,
      add: (text) => addEntry(text, pathToFileURL(pluginFile(installation.agentHome)).href, hookCommand(installation)),
      remove: removeEntry,
    })),
  ownFiles: (installation) => ({ [pluginFile(installation.agentHome)]: plugin }),
  inspections: ({ settingsFiles }) =>
    settingsFiles.map((path) => ({
      path,
      obstacles: (text) =>
        entryIn(text)?.disabled ? [fault(`Beckon's entry in "${path}" is disabled.`, "Remove its disabled key.")] : [],
      commands: (text) => text.match(/^[\s-]*name:.*/gm) ?? [],
    })),
  sessions: "sessions/*/*",
  nextStep: "Start dsh. One that is running loads the plugin, but not a later upgrade of it.",
};
