import { locate } from "../../base/locations.ts";
import { plainArgs } from "../../hook/plain_args.ts";
import { noteQuietly } from "../../store/history.ts";
import { tryLock, waitForLock } from "../../store/lock.ts";

/**
 * Delivers what is due, and exits when nothing is pending. If another worker is running, it waits for that one, which
 * lets a container's last command wait for delivery. One that a hook has started in the `--background` just leaves.
 *
 * `--warm` only fills Deno's code cache: a worker that has to compile its code is a third larger for as long as it runs.
 */
export async function worker(args: string[]): Promise<void> {
  const { flags } = plainArgs(args);
  if ("warm" in flags) {
    await import("../../worker/serve.ts");
    return (await import("../../worker/services.ts")).loadEverything();
  }
  const { state } = locate(flags);
  const stop = (error: unknown): never => {
    noteQuietly(state, `The worker stopped: ${(error as Error).message}`);
    Deno.exit(1);
  };
  // Nobody sees a worker's standard error.
  addEventListener("unhandledrejection", ({ reason }) => stop(reason));
  try {
    // The lock comes before the imports, so that hooks see it sooner and a worker that loses costs little.
    const lock = "background" in flags ? tryLock(state) : await waitForLock(state);
    if (lock) await (await import("../../worker/serve.ts")).serve(state, lock);
  } catch (error) {
    stop(error);
  }
  Deno.exit(0);
}
