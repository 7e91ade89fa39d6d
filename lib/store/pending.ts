// The pending file tells a hook, in one read, whether its signal is worth a worker. It has one word a line.
import { readIfThere, writeAtomic } from "../base/files.ts";
import { hash } from "../base/hash.ts";
import { statePath } from "../base/state_names.ts";
import { ANY, type Signal } from "../model/signal.ts";

/** Deliveries are queued, so a worker should be running. */
const BUSY = "busy";

/** Says that this proof in this session would take a delivered message back. */
export function awaited(agent: string, session: string, proof: string): string {
  return hash(`${agent}\n${session}\n${proof}`);
}

/** Whether work is queued, or the signal ends an alert whose message can be taken back. */
export function isPending(stateFolder: string, signal?: Signal): boolean {
  const words = readIfThere(statePath(stateFolder, "pending"));
  // A read that throws costs the hook a millisecond, so the file is always there.
  if (words === undefined && signal) append(stateFolder, "");
  if (!words) return false;
  if (words.includes(`${BUSY}\n`) || signal?.session === ANY || signal?.agent === ANY) return true;
  return signal?.proofs?.some((proof) => words.includes(awaited(signal.agent, signal.session, proof))) ?? false;
}

/** Marks work as queued, so that a worker that dies before it starts is replaced. */
export function markBusy(stateFolder: string): void {
  append(stateFolder, `${BUSY}\n`);
}

function append(stateFolder: string, text: string): void {
  Deno.writeTextFileSync(statePath(stateFolder, "pending"), text, { append: true, mode: 0o600 });
}

/** Replaces the file. Only the worker calls it. */
export function writePending(stateFolder: string, words: string[]): void {
  writeAtomic(statePath(stateFolder, "pending"), words.map((word) => word + "\n").join(""));
}
