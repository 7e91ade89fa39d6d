// What an agent is told to run. An agent may trust an entry by its exact text, so none of this may change again:
// whatever can change lies behind the launcher.
import { isAbsolute, join, relative } from "node:path";
import { windowsCommandLine } from "../../../windows/command_line.ts";
import { userHome, WINDOWS } from "../../base/env.ts";
import { locationFlags } from "../../base/locations.ts";
import { shellLine } from "../../base/shell.ts";
import type { Hook } from "./hooks.ts";
import type { Installation } from "./installer.ts";
import { directHookCommand, hookProgram, programFolder } from "./layout.ts";

/** The shell script that starts an agent's hooks. Windows has none. */
export function launcherFile({ agent, agentHome }: Installation): string {
  return join(programFolder(agentHome), `${agent}.sh`);
}

/** The words by which the launcher and the hook know which entry this is. */
export function entryWords({ event, matcher }: Hook): string {
  return `--event=${event}${matcher ? " --matched" : ""}`;
}

/**
 * A hook's line for a POSIX shell. It is silent, and exits 0, on a machine without Beckon. It sources the launcher,
 * because a second shell would double the cost of a tool call.
 *
 * `home` is how the line names the user's home. An agent that pastes variables in as text needs `~`.
 */
export function hookLine(installation: Installation, hook: Hook, home: '"$HOME"' | "~" = '"$HOME"'): string {
  const file = launcherFile(installation);
  const fromHome = relative(userHome(), file);
  const word = (path: string): string => shellLine([WINDOWS ? path.replaceAll("\\", "/") : path]);
  const path = fromHome.startsWith("..") || isAbsolute(fromHome) ? word(file) : `${home}/${word(fromHome)}`;
  return `set -- ${path} ${entryWords(hook)}; [ -r "$1" ] && . "$1"; exit 0`;
}

/** A hook's line for cmd.exe and PowerShell alike. Give the hook if its payloads do not name their event. */
export function windowsLine(installation: Installation, hook?: Hook): string {
  const data = { agent: installation.agent, ...locationFlags(installation.locations), event: hook?.event };
  return windowsCommandLine(hookProgram(installation), data);
}

/** The hook as a program and its arguments, for an agent that starts it without a shell. */
export function hookCommand(installation: Installation, ...words: string[]): string[] {
  return [...WINDOWS ? directHookCommand(installation) : [launcherFile(installation)], ...words];
}

/** Whether `hookLine` or `windowsLine` wrote this, for any home. */
export function isOurLine(line: unknown): boolean {
  return typeof line === "string" &&
    /^set -- .*\/beckon\/[\w-]+\.sh'? --event=|[\\/]beckon[\\/].* --encoded [\w-]+$/.test(line);
}

/** Whether these words run an installed hook, whatever its home and layout. Any other use of Beckon is the user's. */
export function isHookCommand(words: unknown[]): boolean {
  return /^[^\0]*[\\/]beckon[\\/]([\w-]+\.sh|beckon(\.exe)?\0hook|deno(\.exe)?\0run\0.*[\\/]beckon[\\/]hook\.js)\0/
    .test(`${words.join("\0")}\0`);
}
