// Questions about processes that are asked every second, and so have their answers shared.
import { allProcesses, environmentOf, findProcess, type Process } from "../../base/process.ts";
import { PLACE_VARIABLES, type Variables } from "../../model/place.ts";
import { ask } from "./ask.ts";
import { SELDOM_MS, sharedAnswers } from "./shared.ts";
import type { Terminal } from "./view.ts";

const LINUX = Deno.build.os === "linux";

/** Listing every process is the dearest question, and without /proc it is the only cheap way to ask about many. */
const tables = sharedAnswers<Map<number, Process>>(5000);
const owners = sharedAnswers<Process | undefined>(SELDOM_MS);
const environments = sharedAnswers<Variables>(SELDOM_MS);

function processTable(): Promise<Map<number, Process>> {
  return tables("all", () => Promise.resolve(new Map(allProcesses().map((process) => [process.pid, process]))));
}

/** The entries of a folder in /proc that are numbers. None if the process has ended, or is another user's. */
export function numbersIn(folder: string): number[] {
  try {
    return [...Deno.readDirSync(folder)].map(({ name }) => Number(name)).filter(Number.isInteger);
  } catch {
    return [];
  }
}

/** Undefined if the process has ended. Without /proc the answer may be a few seconds old. */
export async function processOf(pid: number | undefined): Promise<Process | undefined> {
  if (!pid) return undefined;
  return LINUX ? findProcess(pid) : (await processTable()).get(pid);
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
    if (!process || LINUX) return process;
    // The table's names end at the first space, and the paths of a Mac's apps have spaces.
    const path = await ask(["ps", "-o", "comm=", "-p", String(process.pid)]);
    return { ...process, name: path?.trim().split("/").at(-1) ?? process.name };
  });
}

/** The terminal of a running process, with its own variables. Unlike a pane's, a client's are those of today. */
export async function terminalOfProcess({ pid, tty }: Pick<Process, "pid" | "tty">): Promise<Terminal | undefined> {
  if (!tty) return undefined;
  const env = await environments(pid, () => {
    const read = environmentOf(pid);
    return Promise.resolve(Object.fromEntries([...PLACE_VARIABLES, "PATH"].map((name) => [name, read(name)])));
  });
  return { device: tty, pid, env };
}
