import { isOurLine } from "../kit/entry.ts";

/** Whether 0.1.0 wrote this line, which named the program and its options outright. */
export function isFirstForm(line: unknown): boolean {
  return /^BECKON_AGENT_PID=\$PPID .*[\\/]beckon[\\/](beckon(\.exe)?'? hook|hook\.js'?) /.test(String(line));
}

/** Whether a line from hooks.json is one that any install wrote. */
export const isInstalledLine = (line: unknown): boolean => isOurLine(line) || isFirstForm(line);
