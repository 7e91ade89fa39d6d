import { join } from "node:path";
import { fault } from "../../model/finding.ts";
import type { Installer } from "../kit/installer.ts";
import { pluginText, portable } from "../kit/plugin_file.ts";
import { addEntry, entryIn, removeEntry } from "./patch.ts";
import plugin from "./plugin.mjs" with { type: "text" };

const pluginFile = (agentHome: string): string => join(agentHome, "beckon-plugin.mjs");

const ENTRY = "export const apply = (ctx) => observe(ctx, systemOf(SETTINGS));";

/**
 * dsh does not start if a plugin's file is gone, and looks for it up to a second after it has read the entry. So the
 * entry names a module of one line, which loads the file if it is still there. The query keeps a running dsh from
 * answering with a module that an earlier entry loaded from that file.
 */
function loader(agentHome: string): string {
  const file = JSON.stringify(portable(pluginFile(agentHome))).replace(/^"~/, 'os.homedir() + "');
  const code = "import os from 'node:os'; import url from 'node:url'; " +
    `export const { apply } = await import(url.pathToFileURL(${file}) + '?loader').catch(() => ({ apply() {} }))`;
  return `data:text/javascript,${code.replace(/[%#?]/g, encodeURIComponent)}`;
}

/** A host plugin that forwards events to the hook, and its entry in cordis.patch.yml. */
export const installer: Installer = {
  scopes: (agentHome) => ({ user: join(agentHome, "cordis.patch.yml") }),
  edits: (installation) =>
    installation.settingsFiles.map((path) => ({
      path,
      add: (text) => addEntry(text, loader(installation.agentHome)),
      remove: removeEntry,
    })),
  ownFiles: (installation) => ({ [pluginFile(installation.agentHome)]: pluginText(installation, plugin, ENTRY) }),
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
