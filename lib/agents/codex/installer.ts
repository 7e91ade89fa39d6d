import { join } from "node:path";
import { WINDOWS } from "../../base/env.ts";
import { hookCommand, hookLine, windowsLine } from "../kit/entry.ts";
import { commandHandler, commandsIn, eventsOf, type Handler, handlersIn, hooksEdit } from "../kit/hook_groups.ts";
import type { Hook } from "../kit/hooks.ts";
import type { Edit, Installation, Installer } from "../kit/installer.ts";
import { PLUGIN, pluginCommand, pluginLine } from "../kit/plugin.ts";
import { isFirstForm, isInstalledLine } from "./entry.ts";
import { HOOKS } from "./hooks.ts";
import { addNotify, parseToml, removeNotify, wrappedNotify } from "./notify.ts";
import { inspections } from "./obstacles.ts";
import { checkTrust } from "./trust.ts";

const isOurs = (handler: Handler): boolean => isInstalledLine(handler.command);

function handlerFor(installation: Installation, hook: Hook): Handler {
  const windows = WINDOWS && { commandWindows: windowsLine(installation) };
  return commandHandler(hook, { command: hookLine(installation, hook), ...windows });
}

/** On Windows, Codex's trust covers only `commandWindows`, which 0.1.0 wrote in the same way. */
function trustAgain(before: string, after: string): string[] {
  if (WINDOWS || !commandsIn(before).some(isFirstForm) || !commandsIn(after).some(isInstalledLine)) return [];
  return [
    "Beckon's hooks have a new form, so Codex asks you to trust them once more, and new sessions skip them until " +
    "you do. Open sessions go on, and later upgrades keep your trust.",
  ];
}

/** Codex trusts a hook by its position, so taking one of ours out un-trusts those after it. */
function movedHooks(before: string, after: string): string[] {
  const [was, is] = [before, after].map((text) => handlersIn(text).filter(({ handler }) => !isOurs(handler)));
  return is.filter(({ path }, at) => String(path) !== String(was[at].path)).map(({ event, handler }) =>
    `Another tool's ${event} hook moves up, so Codex skips it until you trust it again in /hooks: ${handler.command}`
  );
}

const { name } = PLUGIN;
const pluginLines = {
  // Without braces the shell expands it. Codex would paste the path in as text, for the shell to read again.
  command: pluginLine("codex", "$PLUGIN_ROOT"),
  commandWindows: pluginCommand("codex", "${PLUGIN_ROOT}"),
};

/** Edits hooks.json, and config.toml's `notify` only when that is asked for. */
export const installer: Installer = {
  scopes: (home, project) => ({ user: join(home, "hooks.json"), project: join(project, ".codex", "hooks.json") }),
  hooks: HOOKS,
  edits(installation) {
    const table = { hooks: HOOKS, handlerOf: (hook: Hook) => handlerFor(installation, hook) };
    const notify: Edit = {
      path: join(installation.agentHome, "config.toml"),
      option: "legacy-notify",
      add: (text) => addNotify(text, hookCommand(installation)),
      remove: removeNotify,
      leftovers: wrappedNotify,
    };
    const warnings = (before: string, after: string) => [...trustAgain(before, after), ...movedHooks(before, after)];
    const hooksFile = (path: string): Edit => ({ ...hooksEdit(path, table, isOurs), warnings });
    return [...installation.settingsFiles.map(hooksFile), notify];
  },
  inspections,
  enabledPlugins: (read) =>
    Object.entries(parseToml(read("config.toml")).plugins ?? {}).flatMap(([id, it]) => it.enabled === false ? [] : id),
  checkLoaded: checkTrust,
  manifests: {
    ".agents/plugins/marketplace.json": { name, plugins: [{ name, source: { source: "local", path: "./" } }] },
    ".codex-plugin/plugin.json": { ...PLUGIN, hooks: "./hooks/codex.json", skills: "./skills" },
    "hooks/codex.json": { hooks: eventsOf({ hooks: HOOKS, handlerOf: (hook) => commandHandler(hook, pluginLines) }) },
  },
  sessions: "sessions/*/*/*/rollout-*.jsonl",
  nextStep: "Restart Codex, and trust the new hooks when it asks, or in /hooks." +
    (WINDOWS ? " Codex may start them through PowerShell, which Beckon itself never uses." : ""),
  restartStep: "run codex app-server daemon stop",
};
