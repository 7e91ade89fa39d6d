import { makeFolder } from "../base/files.ts";
import { statePath } from "../base/state_names.ts";

/** Lets the worker sleep until a signal is spooled, something calls `wake`, or some time has passed. */
export interface Sleeper {
  wake(): void;
  /** Resolves to whether it was woken, now or since the last sleep. */
  sleep(ms: number): Promise<boolean>;
  close(): void;
}

/** How often the spool is looked at where it cannot be watched. */
const POLL = 100;

/** Starts watching the state folder for signals and for changes of the switches. */
export function sleeperFor(stateFolder: string): Sleeper {
  let woken = false;
  let shorten = (): void => {};
  const wake = (): void => {
    if (!woken) shorten();
    woken = true;
  };
  const watcher = watch(stateFolder, wake);
  return {
    wake,
    async sleep(ms) {
      await new Promise<void>((resolve) => {
        // Always through a timer, even when woken: a worker with plenty to do must still let its sends make progress.
        let timer = setTimeout(resolve, woken ? 0 : watcher ? ms : Math.min(ms, POLL));
        shorten = () => {
          clearTimeout(timer);
          timer = setTimeout(resolve, 0);
        };
      });
      const was = woken;
      woken = false;
      return was;
    },
    close: () => watcher?.close(),
  };
}

function watch(stateFolder: string, wake: () => void): Deno.FsWatcher | undefined {
  try {
    makeFolder(statePath(stateFolder, "spool"));
    const watcher = Deno.watchFs([stateFolder, statePath(stateFolder, "spool")], { recursive: false });
    (async () => {
      for await (const { kind, paths } of watcher) {
        const ours = kind === "access" || kind === "remove";
        if (!ours && paths.some((path) => /(spool[\\/][^\\/]*|switches)\.json$/.test(path))) wake();
      }
    })().catch(wake);
    return watcher;
  } catch {
    // The user's limit of watchers is reached, or the file system has none.
    return undefined;
  }
}
