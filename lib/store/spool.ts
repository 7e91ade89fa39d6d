import { startHidden } from "../../windows/start_hidden.ts";
import { processEnv } from "../base/env.ts";
import { unique, writeAtomic } from "../base/files.ts";
import type { Locations } from "../base/locations.ts";
import { selfCommand, selfEnvironment } from "../base/self.ts";
import { statePath } from "../base/state_names.ts";
import { workerEnvironment } from "../model/environment.ts";
import { type Signal, SIGNAL_VERSION } from "../model/signal.ts";
import { tryLock } from "./lock.ts";
import { isPending, markBusy } from "./pending.ts";
import { endQuiet } from "./quiet.ts";

/** How many signals may lie in the spool before a worker is started only to fold them into the state. */
const SPOOL_LIMIT = 1000;

/** Spools a signal, and then starts the worker if there is work for it. That order is what loses no signal. */
export function submit({ state: stateFolder }: Pick<Locations, "state">, signal: Signal, start = startWorker): void {
  const spool = statePath(stateFolder, "spool");
  const text = JSON.stringify({ version: SIGNAL_VERSION, ...signal });
  writeAtomic(`${spool}/${Math.floor(signal.at)}-${unique()}.json`, text);
  if (signal.raises?.length) endQuiet(stateFolder);
  if (signal.raises?.length || signal.turn || isPending(stateFolder, signal) || isOverfull(spool)) start(stateFolder);
}

/** Starts a worker if deliveries are queued and the last one died. */
export function revive(stateFolder: string): void {
  if (isPending(stateFolder)) startWorker(stateFolder);
}

// Counting is too slow for every hook, and one in fifty is often enough.
function isOverfull(spool: string): boolean {
  return Math.random() < 0.02 && [...Deno.readDirSync(spool)].length > SPOOL_LIMIT;
}

/** Starts a worker, unless one is running. */
export function startWorker(stateFolder: string): void {
  const lock = tryLock(stateFolder);
  if (!lock) return;
  lock.close();
  markBusy(stateFolder);
  // It serves every session, so it gets nothing of this one's.
  const env = { ...workerEnvironment(processEnv), ...selfEnvironment() };
  const [program, ...args] = [...selfCommand("worker"), "--state-dir", stateFolder, "--background"];
  if (Deno.build.os === "windows") return startHidden([program, ...args], stateFolder, env);
  // An agent waits for whatever holds its hook's streams, and kills whatever stays in the hook's process group.
  const streams = { stdin: "null", stdout: "null", stderr: "null" } as const;
  new Deno.Command(program, { args, detached: true, cwd: stateFolder, env, clearEnv: true, ...streams }).spawn()
    .unref();
}
