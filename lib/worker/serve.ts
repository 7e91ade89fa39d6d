// Runs the worker's loop in real time, under the lock.
import { claimStateFolder } from "../base/state_owner.ts";
import { listenForClicks } from "../channels/desktop/clicks.ts";
import { noteQuietly } from "../store/history.ts";
import { holdsLock, tryLock } from "../store/lock.ts";
import { markBusy } from "../store/pending.ts";
import { startWorker } from "../store/spool.ts";
import type { State } from "../store/state.ts";
import { collectGarbage } from "./memory.ts";
import { work } from "./loop.ts";
import { currentBoot, realServices } from "./services.ts";
import { sleeperFor } from "./sleeper.ts";
import { loadState, unreadSignals } from "./working_state.ts";

/** What a step has begun to send gets this long to reach the wire, before a collection can hold it up. */
const SENDS_START = 10;

/** Delivers until nothing is pending. It is given the lock, and releases it. */
export async function serve(stateFolder: string, first: Deno.FsFile): Promise<void> {
  for (let lock: Deno.FsFile | undefined = first; lock;) {
    claimStateFolder(stateFolder);
    const working = loadState(stateFolder, currentBoot(), Date.now());
    let sleeper = sleeperFor(stateFolder);
    const noteFailure = ({ message }: Error): void => noteQuietly(stateFolder, `A click led nowhere: ${message}`);
    listenForClicks({ clicked: (id) => goToAlert(working.state, id).catch(noteFailure), closed: () => sleeper.wake() });
    const loop = work(working, realServices(stateFolder, () => sleeper.wake()));
    let step = loop.next();
    while (!step.done) {
      const collection = setTimeout(collectGarbage, SENDS_START, step.value);
      const woken = await sleeper.sleep(step.value);
      clearTimeout(collection);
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

/** Brings the session of a banner that was clicked to the front. */
async function goToAlert({ sessions }: State, id: string): Promise<void> {
  const origin = Object.values(sessions).flatMap(({ raises }) => raises).find((raise) => raise.id === id)?.origin;
  if (origin) await (await import("../platform/go.ts")).goTo(origin.place, origin.folder);
}
