// Builds the one file that an agent loads as Beckon's plugin.
import { sep } from "node:path";
import { userHome } from "../../base/env.ts";
import { statePath } from "../../base/state_names.ts";
import { Unparsable } from "../../base/unparsable.ts";
import forwarder from "./forwarder.mjs" with { type: "text" };
import type { Edit, Installation } from "./installer.ts";
import { hookCommand } from "./entry.ts";

const FIRST_LINE = "// Beckon's plugin. `beckon install` writes this file anew, and `beckon uninstall` deletes it.";

/** Writes the user's home as `~`, so that a file that is synced to another machine works there too. */
export function portable(path: string): string {
  return path.startsWith(userHome() + sep) ? `~${path.slice(userHome().length)}` : path;
}

/**
 * Joins the forwarder and an agent's `plugin`, so that nothing else has to exist for it to load. `entry` is its only
 * export, because an agent may call every export. It can use `SETTINGS`, which is what `systemOf` takes.
 */
export function pluginText(installation: Installation, plugin: string, entry: string): string {
  const command = hookCommand(installation).map(portable);
  const noticesFile = portable(statePath(installation.locations.state, "notices"));
  const settings = `const SETTINGS = ${JSON.stringify({ command, noticesFile })};\n`;
  const parts = [forwarder, plugin.replace(/^import .*\/forwarder\.mjs";\r?\n/m, "")];
  return [FIRST_LINE, settings, ...parts.map((part) => part.replace(/^export /gm, "")), entry, ""].join("\n");
}

/** For an agent that loads every file in a folder, the whole of our file is the entry. */
export function pluginEdits(installation: Installation, plugin: string, entry: string): Edit[] {
  return installation.settingsFiles.map((path) => ({
    path,
    add(text) {
      if (text.trim() && !text.includes(FIRST_LINE)) throw new Unparsable("another plugin has this file's name", 0);
      return pluginText(installation, plugin, entry);
    },
    remove: (text) => text.includes(FIRST_LINE) ? "" : text,
  }));
}
