import { startHidden } from "../../windows/start_hidden.ts";
import { unique, writeAtomic } from "../base/files.ts";
import type { Locations } from "../base/locations.ts";
import { selfCommand } from "../base/self.ts";
import type { Signal } from "../model/signal.ts";
import { tryLock } from "./lock.ts";
import { isPending, markBusy } from "./pending.ts";

/** The format of spooled signals and of the state. */
export const FORMAT_VERSION = 1;

/** How many signals may lie in the spool before a worker is started only to fold them into the state. */
const SPOOL_LIMIT = 1000;

/** The folder of signals that the worker has not yet recorded. */
export function spoolFolder(state: string): string {
  return `${state}/spool`;
}

/** Spools a signal, and then starts the worker if there is work for it. That order is what loses no signal. */
export function submit({ state }: Locations, signal: Signal): void {
  const name = `${Math.floor(signal.at)}-${unique()}.json`;
  writeAtomic(`${spoolFolder(state)}/${name}`, JSON.stringify({ version: FORMAT_VERSION, ...signal }));
  if (signal.raises?.length || isPending(state, signal) || overfull(state)) startWorker(state);
}

/** Starts a worker if deliveries are queued and the last one died. */
export function revive(state: string): void {
  if (isPending(state)) startWorker(state);
}

// Counting is too slow for every hook, and one in fifty is often enough.
function overfull(state: string): boolean {
  return Math.random() < 0.02 && [...Deno.readDirSync(spoolFolder(state))].length > SPOOL_LIMIT;
}

/** Starts a worker, unless one is running. */
export function startWorker(state: string): void {
  const lock = tryLock(state);
  if (!lock) return;
  lock.close();
  markBusy(state);
  // Deno would otherwise look for its own updates, and put a stand-in for `node` on the PATH of the worker's children.
  const env = { DENO_NO_UPDATE_CHECK: "1", DENO_DISABLE_NODE_SHIM: "1" };
  const [program, ...args] = [...selfCommand("worker"), "--state-dir", state];
  if (Deno.build.os === "windows") return startHidden([program, ...args], state, env);
  // An agent waits for whatever holds its hook's streams, and kills whatever stays in the hook's process group.
  const streams = { stdin: "null", stdout: "null", stderr: "null" } as const;
  new Deno.Command(program, { args, detached: true, cwd: state, env, ...streams }).spawn().unref();
}
