import { readIfThere } from "../../base/files.ts";
import { ask } from "./ask.ts";

interface ControllingTerminal {
  /** Absent for a process that has none, such as a server. */
  tty?: string;
  /** What is typed there goes to this process's group, and not to a shell in front of it. */
  foreground: boolean;
}

/** The first major device number of Linux's pseudo-terminals, and that of its consoles. */
const PTS = 136;
const CONSOLE = 4;

function fromProc(pid: number): ControllingTerminal | undefined {
  const stat = readIfThere(`/proc/${pid}/stat`);
  if (!stat) return undefined;
  // The fields follow the program's name, which may itself hold spaces and brackets.
  const [state, , group, , number, front] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  if (state === "Z") return undefined;
  const device = Number(number);
  const major = (device >> 8) & 0xfff;
  const minor = (device & 0xff) | ((device >> 12) & 0xfff00);
  const tty = major === PTS ? `/dev/pts/${minor}` : major === CONSOLE && minor < 64 ? `/dev/tty${minor}` : undefined;
  return { tty, foreground: group === front };
}

/** The same through `ps`, for systems with no /proc. */
async function fromPs(pid: number): Promise<ControllingTerminal | undefined> {
  const [state, name] = (await ask(["ps", "-o", "stat=", "-o", "tty=", "-p", String(pid)]))?.trim().split(/\s+/) ?? [];
  if (!name || state.startsWith("Z")) return undefined;
  return { tty: /^[a-z]/.test(name) ? `/dev/${name}` : undefined, foreground: state.includes("+") };
}

/** The terminal of a process, or undefined if the process has ended. */
export async function controllingTerminalOf(pid: number | undefined): Promise<ControllingTerminal | undefined> {
  if (!pid || Deno.build.os === "windows") return undefined;
  return Deno.build.os === "linux" ? fromProc(pid) : await fromPs(pid);
}
