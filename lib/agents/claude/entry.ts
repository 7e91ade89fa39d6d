// Other agents and editors run Claude Code's hooks too, and give `command` to a shell without its `args`. So `command`
// alone must do no harm, and Deno alone would evaluate the payload as a program.
import { basename, dirname, join } from "node:path";
import { WINDOWS } from "../../base/env.ts";
import { hookCommand, hookLine, isHookCommand, isOurLine } from "../kit/entry.ts";
import { commandHandler, type Handler } from "../kit/hook_groups.ts";
import type { Hook } from "../kit/hooks.ts";
import type { Installation } from "../kit/installer.ts";
import { programFolder } from "../kit/layout.ts";

const NO_OP = "no-op.cmd";
/**
 * In a path, Windows cancels this out. A shell stops at the space, and runs the script that does nothing. Without the
 * `@`, cmd.exe would take the whole line for one program's name.
 */
const DETOUR = `${NO_OP} #@\\..\\`;

/** On Windows the entry needs no shell, which would cost more than the hook. */
export function handlerFor(installation: Installation, hook: Hook): Handler {
  if (!WINDOWS) return commandHandler(hook, { command: hookLine(installation, hook) });
  const [program, ...args] = hookCommand(installation);
  const command = `${dirname(program)}\\${DETOUR}${basename(program)}`;
  // One such agent denies the tool call if the hook fails, as it would on a path with a space. It prefers these keys.
  return commandHandler(hook, { command, args, bash: "exit 0", powershell: "exit 0" });
}

export function isOurs({ command, args }: Handler): boolean {
  return Array.isArray(args) ? isHookCommand([String(command).replace(DETOUR, ""), ...args]) : isOurLine(command);
}

export function ownFiles({ agentHome }: Installation): Record<string, string> {
  return WINDOWS ? { [join(programFolder(agentHome), NO_OP)]: "@exit /b 0\r\n" } : {};
}
