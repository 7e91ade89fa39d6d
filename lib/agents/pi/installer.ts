import { join } from "node:path";
import type { Installer } from "../kit/installer.ts";
import { pluginEdits } from "../kit/plugin_file.ts";
import plugin from "./plugin.mjs" with { type: "text" };

const ENTRY = "export default (pi) => observe(pi, systemOf(SETTINGS));";

/** One file in the folder of extensions. */
export const installer: Installer = {
  scopes: (agentHome, project) => ({
    user: join(agentHome, "extensions", "beckon.js"),
    project: join(project, ".pi", "extensions", "beckon.js"),
  }),
  fixedFile: true,
  edits: (installation) => pluginEdits(installation, plugin, ENTRY),
  sessions: "sessions/*/*.jsonl",
  nextStep: "Start pi, or type /reload in one that is running.",
};
