// What can be learnt of other processes at once: from /proc on Linux, from `ps` on a Mac, and on Windows only whether
// one is there.
import { type Env, WINDOWS } from "./env.ts";
import { readIfThere } from "./files.ts";

export interface Process {
  pid: number;
  parent: number;
  /** Its program's file name. */
  name: string;
  /** Its controlling terminal. */
  tty?: string;
  /** What is typed there goes to this process's group, and not to a shell in front of it. */
  foreground: boolean;
  /** The first process of its terminal or its service. Known only on Linux. */
  leader?: number;
  /** When it started, in the kernel's ticks since boot. Known only on Linux. */
  started?: string;
}

const LINUX = Deno.build.os === "linux";
/** The first major device number of Linux's pseudo-terminals, and that of its consoles. */
const PTS = 136;
const CONSOLE = 4;
/** How long one answer of `ps` is used. */
const TABLE_AGE = 200;

/** Tells a process from a later one with the same id, where the system allows that. Undefined if it has ended. */
export function identityOf(pid: number): string | undefined {
  if (!LINUX) return answersSignals(pid) ? `${pid}:` : undefined;
  const process = linuxProcess(pid);
  return process && `${pid}:${process.started}`;
}

export function isAlive(pid: number | string): boolean {
  return identityOf(Number(pid)) !== undefined;
}

function answersSignals(pid: number): boolean {
  try {
    Deno.kill(pid, 0);
    return true;
  } catch (error) {
    return !(error instanceof Deno.errors.NotFound);
  }
}

/** Undefined if the process has ended, or there is no /proc. */
export function linuxProcess(pid: number): Process | undefined {
  // The fields follow the program's name, which may itself hold spaces and brackets.
  const [, name, rest] = readIfThere(`/proc/${pid}/stat`)?.match(/\((.*)\) (.*)/s) ?? [];
  if (!rest) return undefined;
  const fields = rest.split(" ");
  const [state, parent, group, leader, number, front] = fields;
  if (state === "Z") return undefined;
  const device = Number(number);
  const major = (device >> 8) & 0xfff;
  const minor = (device & 0xff) | ((device >> 12) & 0xfff00);
  const tty = major === PTS ? `/dev/pts/${minor}` : major === CONSOLE && minor < 64 ? `/dev/tty${minor}` : undefined;
  const foreground = group === front;
  return { pid, parent: Number(parent), name, tty, foreground, leader: Number(leader), started: fields[19] };
}

/** Undefined if the process has ended. */
export function findProcess(pid: number): Process | undefined {
  return LINUX ? linuxProcess(pid) : tableFromPs().get(pid);
}

/** Every process, or those whose id is above `after`, which are as a rule the ones that started later. */
export function allProcesses(after = 0): Process[] {
  const pids = LINUX ? [...Deno.readDirSync("/proc")].map(({ name }) => Number(name)) : [...tableFromPs().keys()];
  return pids.filter((pid) => pid > after).flatMap((pid) => findProcess(pid) ?? []);
}

/** A process and all those above it, nearest first, without the system's first. */
export function lineageOf(pid: number): Process[] {
  const process = pid > 1 ? findProcess(pid) : undefined;
  return process ? [process, ...lineageOf(process.parent)] : [];
}

/** The program and its arguments. Without /proc, an argument with a space in it comes as several. */
export function commandLineOf(pid: number): string[] | undefined {
  return LINUX ? readIfThere(`/proc/${pid}/cmdline`)?.split("\0").slice(0, -1) : tableFromPs().get(pid)?.words;
}

/** Whether a process's input is a terminal that is still open. */
export function readsTerminal(pid: number): boolean | undefined {
  if (!LINUX) return WINDOWS ? undefined : findProcess(pid)?.tty !== undefined;
  try {
    // The link of a closed one ends in " (deleted)".
    return /^\/dev\/(pts\/|tty)\d+$/.test(Deno.readLinkSync(`/proc/${pid}/fd/0`));
  } catch {
    return false;
  }
}

/** The environment that a process started with. */
export function environmentOf(pid: number): Env {
  const assignments = LINUX
    ? readIfThere(`/proc/${pid}/environ`)?.split("\0") ?? []
    : ps("-Eww", "-o", "command=", "-p", String(pid)).trim().split(/ (?=\w+=)/);
  return (name) => assignments.findLast((each) => each.startsWith(`${name}=`))?.slice(name.length + 1) || undefined;
}

/** The folder that a process works in. Without /proc, that is the one in which its shell started it. */
export function folderOf(pid: number): string | undefined {
  try {
    return Deno.realPathSync(LINUX ? `/proc/${pid}/cwd` : environmentOf(pid)("PWD") ?? "");
  } catch {
    // It has ended, or is another user's.
    return undefined;
  }
}

let table: { at: number; rows: Map<number, Process & { words: string[] }> } | undefined;

/** Every process, as `ps` lists it. */
export function tableFromPs(): Map<number, Process & { words: string[] }> {
  if (table && performance.now() - table.at < TABLE_AGE) return table.rows;
  const columns = ["pid", "ppid", "stat", "tty", "args"].flatMap((column) => ["-o", `${column}=`]);
  const rows = new Map();
  for (const line of ps("-axww", ...columns).split("\n")) {
    const [pid, parent, state, terminal, ...words] = line.trim().split(/ +/);
    if (words.length === 0 || state.startsWith("Z")) continue;
    const name = words[0].slice(words[0].lastIndexOf("/") + 1);
    const tty = /^[a-z]/.test(terminal) ? `/dev/${terminal}` : undefined;
    rows.set(Number(pid), {
      pid: Number(pid),
      parent: Number(parent),
      name,
      tty,
      foreground: state.includes("+"),
      words,
    });
  }
  table = { at: performance.now(), rows };
  return rows;
}

function ps(...args: string[]): string {
  try {
    return WINDOWS ? "" : new TextDecoder().decode(new Deno.Command("/bin/ps", { args }).outputSync().stdout);
  } catch {
    // A sandbox can forbid it. Nothing is then known of other processes.
    return "";
  }
}
