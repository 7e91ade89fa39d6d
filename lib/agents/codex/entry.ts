import { isHookCommand } from "../kit/layout.ts";

const PREFIX = "BECKON_AGENT_PID=$PPID ";

/**
 * The line for Codex's shell, around the words of a hook. The shell's parent is the agent. `|| exit 0` keeps a missing
 * program from failing the hook, which on Stop would restart the model for ever.
 */
export const codexLine = (words: string): string => `${PREFIX}${words} || exit 0`;

/** Whether a line from hooks.json is one that an install wrote. */
export function isOurLine(line: unknown): boolean {
  return typeof line === "string" && line.startsWith(PREFIX) && isHookCommand(line.replaceAll("'", "").split(" "));
}
