import { join } from "node:path";
import { windowsCommandLine } from "../../../windows/command_line.ts";
import { userHome } from "../../base/env.ts";
import { WINDOWS } from "../../base/env.ts";
import { locationFlags } from "../../base/locations.ts";
import { shellLine } from "../../base/shell.ts";
import { groupsOf, type Handler, handlersIn, syncHooks } from "../kit/hook_groups.ts";
import { HOOKS } from "../kit/hooks.ts";
import type { Edit, Installer, Site } from "../kit/installer.ts";
import { hookCommand, hookProgram, isHookCommand } from "../kit/layout.ts";
import { addNotify, removeNotify } from "./notify.ts";

const PREFIX = "BECKON_AGENT_PID=$PPID ";

/**
 * The line for Codex's shell, around the words of a hook. The shell's parent is the agent. `|| exit 0` keeps a missing
 * program from failing the hook, which on Stop would restart the model for ever.
 */
export function codexLine(words: string): string {
  return `${PREFIX}${words} || exit 0`;
}

/** Whether a line from hooks.json is one that an install wrote. */
export function isOurLine(line: unknown): boolean {
  if (typeof line !== "string" || !line.startsWith(PREFIX)) return false;
  return isHookCommand(line.replaceAll("'", "").split(" "));
}

const isOurs = (handler: Handler): boolean => isOurLine(handler.command);

function add(text: string, site: Site): string {
  const command = codexLine(shellLine(hookCommand(site)));
  const data = { agent: site.agent, ...locationFlags(site.locations) };
  const windows = WINDOWS && { commandWindows: windowsCommandLine(hookProgram(site), data) };
  return syncHooks(text, groupsOf(HOOKS.codex, { command, ...windows }), isOurs);
}

/** Codex trusts a hook by its position, so taking one of ours out un-trusts those after it. */
function movedHooks(before: string, after: string): string[] {
  const [was, is] = [before, after].map((text) => handlersIn(text).filter(({ handler }) => !isOurs(handler)));
  return is.filter(({ group, index }, at) => was[at].group !== group || was[at].index !== index).map((moved) =>
    `Another tool's ${moved.event} hook moves up, so Codex skips it until you trust it again in /hooks: ` +
    moved.handler.command
  );
}

/** Codex: hooks.json, and config.toml's `notify` only when that is asked for. */
export const codex: Installer = {
  homeVariable: "CODEX_HOME",
  defaultHome: () => join(userHome(), ".codex"),
  scopes: (home, project) => ({ user: join(home, "hooks.json"), project: join(project, ".codex", "hooks.json") }),
  edits(site) {
    const hooks = site.settings.map((path): Edit => ({
      path,
      add: (text) => add(text, site),
      remove: (text) => syncHooks(text, {}, isOurs),
      warnings: movedHooks,
    }));
    const notify: Edit = {
      path: join(site.home, "config.toml"),
      add: (text) => addNotify(text, hookCommand(site)),
      remove: removeNotify,
    };
    return site.legacyNotify ? [...hooks, notify] : hooks;
  },
  sessions: "sessions/*/*/*/rollout-*.jsonl",
  nextStep: "Restart Codex, and trust the new hooks when it asks, or in /hooks." +
    (WINDOWS ? " Codex may start them through PowerShell, which Beckon itself never uses." : ""),
};
