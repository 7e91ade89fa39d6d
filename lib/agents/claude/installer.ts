import { join } from "node:path";
import { userHome } from "../../base/env.ts";
import { run } from "../../base/run.ts";
import { which } from "../../base/which.ts";
import { loadConfig } from "../../config/read/load.ts";
import { DEFAULT_TOOL_MATCH } from "../../model/kinds.ts";
import { groupsOf, type Handler, syncHooks } from "../kit/hook_groups.ts";
import { type HookEntry, HOOKS } from "../kit/hooks.ts";
import type { Installer, Site } from "../kit/installer.ts";
import { hookCommand, isHookCommand } from "../kit/layout.ts";

/** An older Claude Code ignores `args`, and would run the bare program. It has all our events but those below. */
const ARGS_SINCE = "2.1.139";
/** An event that it does not know blocks Claude Code's start with a dialog. This is the oldest version seen to work. */
const EVENT_SINCE: Partial<Record<string, string>> = { Interrupt: "2.1.358" };

function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, "en", { numeric: true }) < 0;
}

function isOurs({ command, args }: Handler): boolean {
  return Array.isArray(args) && isHookCommand([command, ...args]);
}

/** A hook before every tool call would double what Beckon costs, so it is there only if `tool_started` needs it. */
function wantsOtherTools({ locations }: Site): boolean {
  return loadConfig(locations.config).channels.some(({ events: { tool_started: { enabled, match } } }) =>
    enabled && match !== undefined && match.source !== DEFAULT_TOOL_MATCH
  );
}

function forEveryTool(entry: HookEntry): HookEntry {
  return entry.event === "PreToolUse" ? { ...entry, matcher: undefined } : entry;
}

function add(text: string, site: Site): string {
  const version = site.agentVersion ?? ARGS_SINCE;
  if (isOlder(version, ARGS_SINCE)) {
    throw new Error(`Claude Code ${version} is too old: Beckon needs ${ARGS_SINCE} or later, so run claude update`);
  }
  const accepted = HOOKS.claude.filter(({ event }) => !isOlder(version, EVENT_SINCE[event] ?? ARGS_SINCE));
  const [command, ...args] = hookCommand(site);
  return syncHooks(
    text,
    groupsOf(wantsOtherTools(site) ? accepted.map(forEveryTool) : accepted, { command, args }),
    isOurs,
  );
}

/** Claude Code: hooks in the settings of one scope, in the form that needs no shell. */
export const claude: Installer = {
  homeVariable: "CLAUDE_CONFIG_DIR",
  defaultHome: () => join(userHome(), ".claude"),
  scopes: (home, project) => ({
    user: join(home, "settings.json"),
    project: join(project, ".claude", "settings.json"),
    local: join(project, ".claude", "settings.local.json"),
  }),
  edits: (site) =>
    site.settings.map((path) => ({
      path,
      add: (text) => add(text, site),
      remove: (text) => syncHooks(text, {}, isOurs),
    })),
  async version() {
    const program = which("claude");
    // One that cannot be started has an unknown version, like one that is not there.
    const answer = program && await run([program, "--version"], { timeout: 15_000 }).catch(() => undefined);
    return answer ? /^\d+\.\d+\.\d+/m.exec(answer.stdout)?.[0] : undefined;
  },
  sessions: "projects/*/*.jsonl",
  nextStep: "Start Claude Code. An open session picks the hooks up by itself.",
};
