// The pending file tells a hook, in one read, whether its signal is worth a worker. It has one word a line.
import { ANY, type Signal } from "../signal.ts";
import { readIfThere, removeIfThere, writeAtomic } from "./files.ts";
import { hash } from "./hash.ts";

/** Deliveries are queued, so a worker should be running. */
export const BUSY = "busy";

/** Says that this proof in this session would take a delivered message back. */
export function awaited(agent: string, session: string, proof: string): string {
  return hash(`${agent}\n${session}\n${proof}`);
}

/** Whether work is queued, or the signal ends an alert whose message can be taken back. */
export function isPending(state: string, signal?: Signal): boolean {
  const words = readIfThere(`${state}/pending`);
  if (!words) return false;
  if (words.includes(`${BUSY}\n`) || signal?.session === ANY || signal?.agent === ANY) return true;
  return signal?.proofs?.some((proof) => words.includes(awaited(signal.agent, signal.session, proof))) ?? false;
}

/** Marks work as queued, so that a worker that dies before it starts is replaced. */
export function markBusy(state: string): void {
  Deno.writeTextFileSync(`${state}/pending`, `${BUSY}\n`, { append: true, mode: 0o600 });
}

/** Replaces the file. Only the worker calls it. */
export function writePending(state: string, words: string[]): void {
  if (words.length) writeAtomic(`${state}/pending`, words.join("\n") + "\n");
  else removeIfThere(`${state}/pending`);
}
