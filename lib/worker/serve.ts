// Runs the worker's loop in real time, under the lock.
import { holdsLock, tryLock } from "../store/lock.ts";
import { markBusy } from "../store/pending.ts";
import { startWorker } from "../store/spool.ts";
import { work } from "./loop.ts";
import { realServices } from "./services.ts";
import { sleeperFor } from "./sleeper.ts";
import { loadState, unreadSignals } from "./working_state.ts";

/** Delivers until nothing is pending. It is given the lock, and releases it. */
export async function serve(stateFolder: string, first: Deno.FsFile): Promise<void> {
  for (let lock: Deno.FsFile | undefined = first; lock;) {
    const working = loadState(stateFolder, Date.now());
    let sleeper = sleeperFor(stateFolder);
    const loop = work(working, realServices(stateFolder, () => sleeper.wake()));
    let step = loop.next();
    while (!step.done) {
      const woken = await sleeper.sleep(step.value);
      if (!holdsLock(stateFolder, lock)) {
        // The state folder was deleted. This worker goes on in a new one, unless another has begun there.
        lock.close();
        sleeper.close();
        lock = tryLock(stateFolder);
        if (!lock) return;
        sleeper = sleeperFor(stateFolder);
        working.entries.push({ at: Date.now(), type: "note", reason: "The state folder was deleted, and made again" });
        markBusy(stateFolder);
        sleeper.wake();
      }
      step = loop.next(woken);
    }
    sleeper.close();
    lock.close();
    if (step.value === "outdated") return startWorker(stateFolder);
    // A hook that spooled while the lock was still held has started no worker.
    lock = unreadSignals(working).length ? tryLock(stateFolder) : undefined;
  }
}
