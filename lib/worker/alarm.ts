import { makeFolder } from "../base/files.ts";
import { spoolFolder } from "../store/spool.ts";

/** Lets the worker sleep until a signal is spooled, something calls `ring`, or some time has passed. */
export interface Alarm {
  ring(): void;
  /** Resolves to whether the alarm was rung, now or since the last sleep. */
  sleep(ms: number): Promise<boolean>;
  close(): void;
}

/** How often the spool is looked at where it cannot be watched. */
const POLL = 100;

/** Starts watching the state folder for signals and for changes of the switches. */
export function alarmFor(state: string): Alarm {
  let rung = false;
  let rouse = (): void => {};
  const ring = (): void => {
    if (!rung) rouse();
    rung = true;
  };
  const watcher = watch(state, ring);
  return {
    ring,
    async sleep(ms) {
      await new Promise<void>((resolve) => {
        // Always through a timer, even when rung: a worker with plenty to do must still let its sends make progress.
        let timer = setTimeout(resolve, rung ? 0 : watcher ? ms : Math.min(ms, POLL));
        rouse = () => {
          clearTimeout(timer);
          timer = setTimeout(resolve, 0);
        };
      });
      const was = rung;
      rung = false;
      return was;
    },
    close: () => watcher?.close(),
  };
}

function watch(state: string, ring: () => void): Deno.FsWatcher | undefined {
  try {
    makeFolder(spoolFolder(state));
    const watcher = Deno.watchFs([state, spoolFolder(state)], { recursive: false });
    (async () => {
      for await (const { kind, paths } of watcher) {
        const ours = kind === "access" || kind === "remove";
        if (!ours && paths.some((path) => /(spool[\\/][^\\/]*|switches)\.json$/.test(path))) ring();
      }
    })().catch(ring);
    return watcher;
  } catch {
    // The user's limit of watchers is reached, or the file system has none.
    return undefined;
  }
}
