import { readIfThere } from "../../base/files.ts";

/** A running process. */
export interface Process {
  pid: number;
  parent: number;
  /** Its program's name, without the folder. */
  name: string;
  /** Its controlling terminal. Absent for a process that has none, such as a server. */
  tty?: string;
  /** What is typed there goes to this process's group, and not to a shell in front of it. */
  foreground: boolean;
  /** The first process of its session. Only Linux says. */
  leader?: number;
}

/** The first major device number of Linux's pseudo-terminals, and that of its consoles. */
const PTS = 136;
const CONSOLE = 4;

/** What /proc says of a process, or undefined if it has ended. */
export function linuxProcess(pid: number): Process | undefined {
  const stat = readIfThere(`/proc/${pid}/stat`);
  if (!stat) return undefined;
  // The fields follow the program's name, which may itself hold spaces and brackets.
  const nameEnd = stat.lastIndexOf(")");
  const [state, parent, group, leader, number, front] = stat.slice(nameEnd + 2).split(" ", 6);
  if (state === "Z") return undefined;
  const device = Number(number);
  const major = (device >> 8) & 0xfff;
  const minor = (device & 0xff) | ((device >> 12) & 0xfff00);
  const tty = major === PTS ? `/dev/pts/${minor}` : major === CONSOLE && minor < 64 ? `/dev/tty${minor}` : undefined;
  const name = stat.slice(stat.indexOf("(") + 1, nameEnd);
  return { pid, parent: Number(parent), name, tty, foreground: group === front, leader: Number(leader) };
}
