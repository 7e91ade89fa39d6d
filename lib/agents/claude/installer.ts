import { join } from "node:path";
import manifest from "../../../deno.json" with { type: "json" };
import { valueAt } from "../../base/jsonc.ts";
import { run } from "../../base/run.ts";
import { which } from "../../base/which.ts";
import { DEFAULT_TOOL_MATCH } from "../../model/kinds.ts";
import type { Notices } from "../../model/notices.ts";
import { allHooksDisabled, commandHandler, commandsIn, eventsOf, hooksEdit, laxJson } from "../kit/hook_groups.ts";
import type { Hook } from "../kit/hooks.ts";
import type { Installer } from "../kit/installer.ts";
import { PLUGIN, pluginLineForAnyShell } from "../kit/plugin.ts";
import { handlerFor, isOurs, ownFiles } from "./entry.ts";
import { HOOKS } from "./hooks.ts";

/** The first Claude Code that takes `args`, which Windows needs. It has all our events but Interrupt. */
const OLDEST = "2.1.139";
/** An event that it does not know blocks Claude Code's start with a dialog. This is the oldest version seen to work. */
const INTERRUPT_SINCE = "2.1.358";

const isOlder = (version: string, than: string): boolean => version.localeCompare(than, "en", { numeric: true }) < 0;

function hooksFor(version: string, notices: Notices): Hook[] {
  if (isOlder(version, OLDEST)) {
    throw new Error(`Claude Code ${version} is too old: Beckon needs ${OLDEST} or later, so run claude update`);
  }
  // A hook before every tool call would double what Beckon costs, so it is there only if `tool_started` needs it.
  const everyTool = notices.tool_started?.some((pattern) => pattern !== DEFAULT_TOOL_MATCH);
  return HOOKS.filter(({ event }) => event !== "Interrupt" || !isOlder(version, INTERRUPT_SINCE))
    .map((hook) => everyTool && hook.event === "PreToolUse" ? { ...hook, matcher: undefined } : hook);
}

const author = { name: "The Beckon contributors" };
const { name, description } = PLUGIN;
const plugins = [{ name, source: "./", description }];
const command = pluginLineForAnyShell("claude", "${CLAUDE_PLUGIN_ROOT}");

/** Hooks in the settings of one scope. */
export const installer: Installer = {
  scopes: (agentHome, project) => ({
    user: join(agentHome, "settings.json"),
    project: join(project, ".claude", "settings.json"),
    local: join(project, ".claude", "settings.local.json"),
  }),
  hooks: HOOKS,
  ownFiles,
  edits(installation, notices) {
    const hooks = hooksFor(installation.agentVersion ?? OLDEST, notices);
    const handlerOf = (hook: Hook) => handlerFor(installation, hook);
    return installation.settingsFiles.map((path) => hooksEdit(path, { hooks, handlerOf }, isOurs));
  },
  async version() {
    const program = which("claude");
    // One that cannot be started has an unknown version, like one that is not there.
    const answer = program && await run([program, "--version"], { timeout: 15_000 }).catch(() => undefined);
    return answer ? /^\d+\.\d+\.\d+/m.exec(answer.stdout)?.[0] : undefined;
  },
  inspections: ({ agentHome, settingsFiles }) =>
    [...new Set([...settingsFiles, ...Object.values(installer.scopes(agentHome, Deno.cwd()))])].map((path) => ({
      path,
      commands: commandsIn,
      obstacles: (text) => [
        ...allHooksDisabled("Claude Code", path, text),
        ...settingsFiles.includes(path) ? laxJson("Claude Code", path, text) : [],
      ],
    })),
  enabledPlugins: (read) =>
    Object.entries(valueAt<object>(read("settings.json"), ["enabledPlugins"], "object") ?? {})
      .flatMap(([id, enabled]) => enabled === false ? [] : id),
  manifests: {
    ".claude-plugin/marketplace.json": { name, description, owner: author, plugins },
    ".claude-plugin/plugin.json": { ...PLUGIN, author, license: manifest.license, hooks: "./hooks/claude.json" },
    "hooks/claude.json": { hooks: eventsOf({ hooks: HOOKS, handlerOf: (hook) => commandHandler(hook, { command }) }) },
  },
  sessions: "projects/*/*.jsonl",
  nextStep: "Start Claude Code. An open session picks the hooks up by itself.",
};
