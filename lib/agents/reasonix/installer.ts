import { join } from "node:path";
import manifest from "../../../deno.json" with { type: "json" };
import { processEnv, userHome } from "../../base/env.ts";
import { WINDOWS } from "../../base/env.ts";
import { append, remove, replace, valueAt } from "../../base/jsonc.ts";
import { HOOKS, SIDECAR_INTERCEPTS } from "../kit/hooks.ts";
import type { Installer } from "../kit/installer.ts";
import { folderIn, hookCommand } from "../kit/layout.ts";

/** Not "beckon", the repository's own plugin, which would otherwise replace this one and its sidecar. */
export const DIRECT_PLUGIN = "beckon-direct";

/** What a list of plugins says about ours. */
export const DESCRIPTION = "Calls you back when the agent needs you: a banner, then your phone, then the team chat";

/** One entry of plugin-packages.json. */
export interface Package {
  name?: string;
  root?: string;
  enabled?: boolean;
}

/** The plugins that plugin-packages.json lists. */
export function packagesIn(text: string): (Package | null)[] {
  return valueAt<Package[]>(text, ["plugins"], "array") ?? [];
}

/** A reasonix-plugin.json whose hooks run `hook`. The sidecar's program must be an absolute path. */
export function reasonixManifest(name: string, [command, ...args]: string[], sidecar?: string[]): object {
  const hooks: Record<string, object[]> = {};
  for (const { event, matcher, timeout, async } of HOOKS.reasonix) {
    (hooks[event] ??= []).push({
      command,
      args,
      payloadFormat: "claude",
      match: matcher,
      async,
      timeout: timeout * 1000,
    });
  }
  return {
    apiVersion: "reasonix.io/plugin/v2",
    name,
    version: manifest.version,
    description: DESCRIPTION,
    hooks,
    runtime: sidecar && {
      command: sidecar[0],
      args: sidecar.slice(1),
      // It runs for long enough that Deno would go online to look for its own updates.
      env: { DENO_NO_UPDATE_CHECK: "1" },
      required: false,
      intercepts: SIDECAR_INTERCEPTS,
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
  return packagesIn(text)[at]!.root === root ? text : replace(text, ["plugins", at], entry);
}

/** Reasonix: our folder is a linked plugin. It is listed as its own CLI would list it, so the CLI is not needed. */
export const reasonix: Installer = {
  homeVariable: "REASONIX_HOME",
  defaultHome: () =>
    WINDOWS
      ? join(processEnv("APPDATA") ?? join(userHome(), "AppData", "Roaming"), "reasonix")
      : join(userHome(), ".reasonix"),
  scopes: (home) => ({ user: join(home, "plugin-packages.json") }),
  edits: (site) =>
    site.settings.map((path) => ({
      path,
      add: (text) => add(text, folderIn(site.home)),
      remove: (text) => ourIndex(text) < 0 ? text : remove(text, ["plugins", ourIndex(text)]),
    })),
  ownFiles(site) {
    const sidecar = site.sidecar ? hookCommand(site, "--sidecar") : undefined;
    const plugin = reasonixManifest(DIRECT_PLUGIN, hookCommand(site), sidecar);
    return { [join(folderIn(site.home), "reasonix-plugin.json")]: `${JSON.stringify(plugin, null, 2)}\n` };
  },
  // A session's own folder appears as the window opens, long before its first hook.
  sessions: "stats/*.jsonl",
  nextStep: "Restart Reasonix, or type /reload.",
};
