import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { userHome } from "../../base/env.ts";
import type { Installer } from "../kit/installer.ts";
import { hookCommand } from "../kit/layout.ts";
import { addEntry, removeEntry } from "./patch.ts";
import plugin from "./plugin.mjs" with { type: "text" };

/** dsh does not start when a plugin's file is gone, so it lies outside the folder that people delete by hand. */
const pluginFile = (home: string): string => join(home, "beckon-plugin.mjs");

/** dsh: a host plugin that forwards events to the hook, and its entry in cordis.patch.yml. */
export const dsh: Installer = {
  homeVariable: "DSH_HOME",
  defaultHome: () => join(userHome(), ".dsh"),
  scopes: (home) => ({ user: join(home, "cordis.patch.yml") }),
  edits: (site) =>
    site.settings.map((path) => ({
      path,
      add: (text) => addEntry(text, pathToFileURL(pluginFile(site.home)).href, hookCommand(site)),
      remove: removeEntry,
    })),
  ownFiles: (site) => ({ [pluginFile(site.home)]: plugin }),
  sessions: "sessions/*/*",
  nextStep: "Start dsh. One that is running loads the plugin, but not a later upgrade of it.",
};
