import { locate } from "../../base/locations.ts";
import { plainArgs } from "../../hook/plain_args.ts";
import { noteQuietly } from "../../store/history.ts";
import { tryLock } from "../../store/lock.ts";

/** Delivers what is due, and exits when nothing is pending or another worker is running. */
export async function worker(args: string[]): Promise<never> {
  const { state } = locate(plainArgs(args).flags);
  const stop = (error: unknown): never => {
    noteQuietly(state, `The worker stopped: ${(error as Error).message}`);
    Deno.exit(1);
  };
  // Nobody sees a worker's standard error.
  addEventListener("unhandledrejection", ({ reason }) => stop(reason));
  try {
    // The lock comes before the imports, so that hooks see it sooner and a worker that loses costs little.
    const lock = tryLock(state);
    if (lock) await (await import("../../worker/serve.ts")).serve(state, lock);
  } catch (error) {
    stop(error);
  }
  Deno.exit(0);
}
