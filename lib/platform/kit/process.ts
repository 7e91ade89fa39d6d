import { readIfThere } from "../../base/files.ts";
import { type Place, PLACE_VARIABLES, type Variables } from "../../model/place.ts";
import { ask } from "./ask.ts";
import { linuxProcess, type Process } from "./linux_process.ts";
import { SELDOM_MS, sharedAnswers } from "./shared.ts";
import type { Terminal } from "./view.ts";

/** Listing every process is the dearest question, and without /proc it is the only cheap way to ask about many. */
const tables = sharedAnswers<Map<number, Process>>(5000);
const owners = sharedAnswers<Process | undefined>(SELDOM_MS);
const environments = sharedAnswers<Variables>(SELDOM_MS);

const WANTED = new Set<string>([...PLACE_VARIABLES, "PATH"]);

async function fromPs(...selection: string[]): Promise<Process[]> {
  const columns = ["pid", "ppid", "stat", "tty", "comm"].flatMap((column) => ["-o", `${column}=`]);
  const rows = (await ask(["ps", "-ww", ...columns, ...selection]) ?? "").matchAll(
    /^ *(\d+) +(\d+) +(\S+) +(\S+) +(.+)/gm,
  );
  return [...rows].filter((row) => !row[3].startsWith("Z")).map(([, pid, parent, state, tty, path]) => ({
    pid: Number(pid),
    parent: Number(parent),
    name: path.slice(path.lastIndexOf("/") + 1),
    tty: /^[a-z]/.test(tty) ? `/dev/${tty}` : undefined,
    foreground: state.includes("+"),
  }));
}

function processTable(): Promise<Map<number, Process>> {
  return tables("all", async () => {
    const processes = Deno.build.os !== "linux"
      ? await fromPs("-ax")
      : numbersIn("/proc").flatMap((pid) => linuxProcess(pid) ?? []);
    return new Map(processes.map((process) => [process.pid, process]));
  });
}

/** The entries of a folder in /proc that are numbers. None if the process has ended, or is another user's. */
export function numbersIn(folder: string): number[] {
  try {
    return [...Deno.readDirSync(folder)].map(({ name }) => Number(name)).filter(Number.isInteger);
  } catch {
    return [];
  }
}

/** A process and its terminal at this moment, or undefined if the process has ended. */
export async function controllingTerminalOf(pid: number | undefined): Promise<Process | undefined> {
  if (!pid || Deno.build.os === "windows") return undefined;
  return Deno.build.os === "linux" ? linuxProcess(pid) : (await fromPs("-p", String(pid)))[0];
}

/** The same for frequent use. Without /proc the answer may be a few seconds old. */
export async function processOf(pid: number | undefined): Promise<Process | undefined> {
  if (!pid || Deno.build.os === "windows") return undefined;
  return Deno.build.os === "linux" ? linuxProcess(pid) : (await processTable()).get(pid);
}

/** The processes with this name that have a terminal. */
export async function processesNamed(name: RegExp): Promise<Process[]> {
  return [...(await processTable()).values()].filter((process) => process.tty && name.test(process.name));
}

/** The program that made a terminal device: the nearest ancestor that does not itself run on it. */
export function ownerOf({ pid, device }: Terminal): Promise<Process | undefined> {
  return owners(`${pid} ${device}`, async () => {
    let process = await processOf(pid);
    while (process?.tty === device) process = await processOf(process.parent);
    return process;
  });
}

/** The variables of a running process that say where it is. Unlike a pane's, a client's are those of today. */
export function variablesOf(pid: number): Promise<Variables> {
  return environments(pid, async () => {
    const assignments = Deno.build.os === "linux"
      ? readIfThere(`/proc/${pid}/environ`)?.split("\0")
      : (await ask(["ps", "-Eww", "-o", "command=", "-p", String(pid)]))?.trim().split(/ (?=\w+=)/);
    const pairs = (assignments ?? []).map((assignment) => assignment.split(/=(.*)/s, 2));
    return Object.fromEntries(pairs.filter(([name, value]) => value && WANTED.has(name)));
  });
}

/** The terminal of a running process, as that process knows it. */
export async function terminalOfProcess({ pid, tty }: Pick<Process, "pid" | "tty">): Promise<Terminal | undefined> {
  return tty ? { device: tty, pid, env: await variablesOf(pid) } : undefined;
}

/** Where a process runs, or undefined if it has ended. */
export async function placeOfProcess(pid: number): Promise<Place | undefined> {
  const process = await processOf(pid);
  return process && { pid, tty: process.tty, leader: process.leader, env: await variablesOf(pid) };
}
