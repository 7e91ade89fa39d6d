import { join } from "node:path";
import { windowsCommandLine } from "../../../windows/command_line.ts";
import { WINDOWS } from "../../base/env.ts";
import { locationFlags } from "../../base/locations.ts";
import { DENO_RUN_SOURCES } from "../../base/self.ts";
import { shellLine } from "../../base/shell.ts";
import { commandHandler, eventsOf, type Handler, handlersIn, hooksEdit, type HookTable } from "../kit/hook_groups.ts";
import type { Edit, Installation, Installer } from "../kit/installer.ts";
import { hookCommand, hookProgram } from "../kit/layout.ts";
import { PLUGIN } from "../kit/plugin.ts";
import { codexLine, isOurLine } from "./entry.ts";
import { HOOKS } from "./hooks.ts";
import { addNotify, parseToml, removeNotify } from "./notify.ts";
import { inspections } from "./obstacles.ts";
import { checkTrust } from "./trust.ts";

const isOurs = (handler: Handler): boolean => isOurLine(handler.command);
const tableOf = (lines: () => Handler): HookTable => ({ hooks: HOOKS, handlerOf: (it) => commandHandler(it, lines()) });

function linesOf(installation: Installation): Handler {
  const data = { agent: installation.agent, ...locationFlags(installation.locations) };
  const windows = WINDOWS && { commandWindows: windowsCommandLine(hookProgram(installation), data) };
  return { command: codexLine(shellLine(hookCommand(installation))), ...windows };
}

/** Codex trusts a hook by its position, so taking one of ours out un-trusts those after it. */
function movedHooks(before: string, after: string): string[] {
  const [was, is] = [before, after].map((text) => handlersIn(text).filter(({ handler }) => !isOurs(handler)));
  return is.filter(({ path }, at) => String(path) !== String(was[at].path)).map(({ event, handler }) =>
    `Another tool's ${event} hook moves up, so Codex skips it until you trust it again in /hooks: ${handler.command}`
  );
}

const { name } = PLUGIN;
const pluginHook = (root: string): string => `deno ${DENO_RUN_SOURCES.join(" ")} "${root}/scripts/hook.ts" codex`;
// Without braces the shell expands it. Codex would paste the path in as text, for the shell to read again.
const pluginLines = { command: codexLine(pluginHook("$PLUGIN_ROOT")), commandWindows: pluginHook("${PLUGIN_ROOT}") };

/** Edits hooks.json, and config.toml's `notify` only when that is asked for. */
export const installer: Installer = {
  scopes: (home, project) => ({ user: join(home, "hooks.json"), project: join(project, ".codex", "hooks.json") }),
  edits(installation) {
    const table = tableOf(() => linesOf(installation));
    const notify: Edit = {
      path: join(installation.agentHome, "config.toml"),
      option: "legacy-notify",
      add: (text) => addNotify(text, hookCommand(installation)),
      remove: removeNotify,
    };
    const hooksFile = (path: string): Edit => ({ ...hooksEdit(path, table, isOurs), warnings: movedHooks });
    return [...installation.settingsFiles.map(hooksFile), notify];
  },
  inspections,
  enabledPlugins: (read) =>
    Object.entries(parseToml(read("config.toml")).plugins ?? {}).flatMap(([id, it]) => it.enabled === false ? [] : id),
  checkLoaded: checkTrust,
  manifests: {
    ".agents/plugins/marketplace.json": { name, plugins: [{ name, source: { source: "local", path: "./" } }] },
    ".codex-plugin/plugin.json": { ...PLUGIN, hooks: "./hooks/codex.json", skills: "./skills" },
    "hooks/codex.json": { hooks: eventsOf(tableOf(() => pluginLines)) },
  },
  sessions: "sessions/*/*/*/rollout-*.jsonl",
  nextStep: "Restart Codex, and trust the new hooks when it asks, or in /hooks." +
    (WINDOWS ? " Codex may start them through PowerShell, which Beckon itself never uses." : ""),
  restartStep: "run codex app-server daemon stop",
};
