import { join } from "node:path";
import { append, remove, set, valueAt } from "../../base/jsonc.ts";
import { fault } from "../../model/finding.ts";
import { hookCommand } from "../kit/entry.ts";
import { eventsOf, type Handler } from "../kit/hook_groups.ts";
import type { Hook } from "../kit/hooks.ts";
import type { Installer } from "../kit/installer.ts";
import { programFolder } from "../kit/layout.ts";
import { PLUGIN, pluginLineForAnyShell } from "../kit/plugin.ts";
import { HOOKS } from "./hooks.ts";

/** Not "beckon", the repository's own plugin, which would otherwise replace this one and its sidecar. */
const DIRECT_PLUGIN = "beckon-direct";

/** The plugins that plugin-packages.json lists. */
function packagesIn(text: string): ({ name?: string; root?: string; enabled?: boolean } | null)[] {
  return valueAt(text, ["plugins"], "array") ?? [];
}

/** A reasonix-plugin.json whose hooks run `program`. The sidecar's program must be an absolute path. */
function reasonixManifest(name: string, program: Handler, sidecar?: string[]): object {
  const handlerOf = ({ timeout }: Hook) => ({ ...program, payloadFormat: "claude", timeout: timeout * 1000 });
  return {
    apiVersion: "reasonix.io/plugin/v2",
    ...PLUGIN,
    name,
    hooks: eventsOf({ hooks: HOOKS, handlerOf, shape: "flat" }),
    runtime: sidecar && {
      command: sidecar[0],
      args: sidecar.slice(1),
      // It runs for long enough that Deno would go online to look for its own updates.
      env: { DENO_NO_UPDATE_CHECK: "1" },
      required: false,
      intercepts: ["frontend.event", "tool.before"],
      capabilities: ["interceptors"],
    },
  };
}

const ourIndex = (text: string): number => packagesIn(text).findIndex((each) => each?.name === DIRECT_PLUGIN);

function add(text: string, root: string): string {
  const entry = { name: DIRECT_PLUGIN, source: root, root, manifestKind: "reasonix", enabled: true };
  const at = ourIndex(text);
  if (at < 0) return append(text.trim() ? text : '{\n  "version": 1\n}\n', ["plugins"], entry);
  // Reasonix adds fields of its own, and the user may have switched the plugin off.
  return packagesIn(text)[at]!.root === root ? text : set(text, ["plugins", at], entry);
}

const pluginHook = { command: pluginLineForAnyShell("reasonix", "${REASONIX_PLUGIN_ROOT}"), shell: "auto" };

/** Our folder is a linked plugin. It is listed as its own CLI would list it, so the CLI is not needed. */
export const installer: Installer = {
  scopes: (agentHome) => ({ user: join(agentHome, "plugin-packages.json") }),
  fixedFile: true,
  edits: (installation) =>
    installation.settingsFiles.map((path) => ({
      path,
      add: (text) => add(text, programFolder(installation.agentHome)),
      remove: (text) => ourIndex(text) < 0 ? text : remove(text, ["plugins", ourIndex(text)]),
    })),
  ownFiles(installation) {
    const sidecar = installation.options.sidecar === false ? undefined : hookCommand(installation, "--sidecar");
    const [command, ...args] = hookCommand(installation);
    const plugin = reasonixManifest(DIRECT_PLUGIN, { command, args }, sidecar);
    const path = join(programFolder(installation.agentHome), "reasonix-plugin.json");
    return { [path]: `${JSON.stringify(plugin, null, 2)}\n` };
  },
  inspections: ({ settingsFiles }) =>
    settingsFiles.map((path) => ({
      path,
      obstacles: (text) =>
        ourIndex(text) < 0 || packagesIn(text)[ourIndex(text)]!.enabled
          ? []
          : [fault("Beckon's plugin is disabled in Reasonix.", `Run reasonix plugin enable ${DIRECT_PLUGIN}.`)],
    })),
  enabledPlugins: (read) =>
    packagesIn(read("plugin-packages.json")).flatMap((it) => it?.enabled === false ? [] : it?.name ?? []),
  manifests: { "reasonix-plugin.json": reasonixManifest(PLUGIN.name, pluginHook) },
  // A session's own folder appears as the window opens, long before its first hook.
  sessions: "stats/*.jsonl",
  nextStep: "Restart Reasonix, or type /reload.",
};
