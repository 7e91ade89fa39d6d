import { join } from "node:path";
import { parse } from "jsonc-parser";
import { processEnv } from "../../base/env.ts";
import { fault, type Finding } from "../../model/finding.ts";
import { list, object } from "../kit/values.ts";
import type { Installer } from "../kit/installer.ts";
import { pluginEdits } from "../kit/plugin_file.ts";
import plugin from "./plugin.mjs" with { type: "text" };

const ENTRY = "export const Beckon = async (input) => observe(input, systemOf(SETTINGS));";

/** One file in the folder of plugins, for OpenCode or for a fork that has put its own `id` in every name. */
export function installerFor(id: string, name: string): Installer {
  const pure = `${id.toUpperCase()}_PURE`;
  const withoutPlugins = (): Finding[] =>
    /^(1|true)$/i.test(processEnv(pure) ?? "")
      ? [fault(`${pure} is set, so ${name} loads no plugin.`, `Unset it, then restart ${name}.`)]
      : [];
  return {
    scopes: (agentHome, project) => ({
      user: join(agentHome, "plugins", "beckon.js"),
      project: join(project, `.${id}`, "plugins", "beckon.js"),
    }),
    fixedFile: true,
    edits: (installation) => pluginEdits(installation, plugin, ENTRY),
    inspections: ({ agentHome }) =>
      [`${id}.json`, `${id}.jsonc`].map((file) => ({
        path: join(agentHome, file),
        obstacles: () => [],
        commands: (text) => list(object(parse(text)).plugin).flat(),
      })),
    checkLoaded: () => Promise.resolve(withoutPlugins()),
    nextStep: `Restart ${name}.`,
  };
}

export const installer = installerFor("opencode", "OpenCode");
