// The worker's loop: record, decide, save, send, sleep.
import { deliver, withdraw } from "../channels/transport.ts";
import type { Config } from "../model/config.ts";
import type { Origin } from "../model/signal.ts";
import { decide } from "../policy/decide.ts";
import { recordOutcome } from "../policy/outcome.ts";
import type { Dispatch, Plan, World } from "../policy/world.ts";
import { holdsLock, tryLock } from "../store/lock.ts";
import { markBusy } from "../store/pending.ts";
import { startWorker } from "../store/spool.ts";
import { spooledFiles } from "../store/stored.ts";
import { type Alarm, alarmFor } from "./alarm.ts";
import { growthWatch } from "./growth.ts";
import { announcePending, type Ledger, openLedger, save, takeSignals } from "./ledger.ts";
import { pollInterval, senses } from "./senses.ts";
import { sweep } from "./sweep.ts";
import { configTrouble, FAILURES_TO_REPORT, report } from "./trouble.ts";

/** How long an idle worker stays, so that sessions that stop together share one. */
const LINGER = 300;
/** The longest sleep. Timers stand still while the machine sleeps, and a watcher can miss an event. */
const TICK = 1000;
/** How long a worker waits for a disk that it cannot write to. The next hook starts another. */
const DISK_PATIENCE = 10 * 60_000;

interface Worker {
  folder: string;
  lock: Deno.FsFile;
  ledger: Ledger;
  alarm: Alarm;
  /** How many sends are under way. */
  sending: number;
}

/** Delivers until nothing is pending. It is given the lock, and releases it. */
export async function serve(folder: string, first: Deno.FsFile): Promise<void> {
  for (let lock: Deno.FsFile | undefined = first; lock;) {
    const worker: Worker = {
      folder,
      lock,
      ledger: openLedger(folder, Date.now()),
      alarm: alarmFor(folder),
      sending: 0,
    };
    markBusy(folder);
    const grown = await work(worker);
    worker.alarm.close();
    worker.lock.close();
    if (grown) return startWorker(folder);
    // A hook that spooled while the lock was still held has started no worker.
    lock = spooledFiles(folder).length ? tryLock(folder) : undefined;
  }
}

/** Returns true if work is left, which a new worker should take over. */
async function work(worker: Worker): Promise<boolean> {
  const { folder } = worker;
  const shouldHandOver = growthWatch();
  const world = senses(folder, () => worker.alarm.ring());
  for (let waiting = 0, idleSince = Infinity; keepsLock(worker);) {
    const plan = await step(worker, (now) => world(now, waiting));
    waiting = new Set(plan.queued.map(({ alert }) => alert)).size;
    const idle = plan.queued.length === 0 && worker.sending === 0;
    idleSince = idle ? Math.min(idleSince, performance.now()) : Infinity;
    const left = idleSince + LINGER - performance.now();
    if (left <= 0) {
      announcePending(folder, plan);
      sweep(folder, Date.now());
      break;
    }
    const until = Math.min(plan.wakeAt, Date.now() + Math.min(left, pollInterval(waiting)));
    if (await rest(worker, until, () => worker.sending === 0 && shouldHandOver(plan))) {
      // A keypress that restarted the delays is not yet on the disk.
      await saveOrWait(worker);
      return true;
    }
  }
  return false;
}

/** After the state folder was deleted, takes the lock in the new one, unless another worker has. */
function keepsLock(worker: Worker): boolean {
  const { folder } = worker;
  if (holdsLock(folder, worker.lock)) return true;
  const lock = tryLock(folder);
  if (!lock) return false;
  worker.lock.close();
  worker.alarm.close();
  Object.assign(worker, { lock, alarm: alarmFor(folder) });
  worker.ledger.entries.push({ at: Date.now(), type: "note", reason: "The state folder was deleted, and made again" });
  markBusy(folder);
  return true;
}

async function step(worker: Worker, worldAt: (now: number) => World): Promise<Plan> {
  const { folder, ledger } = worker;
  const world = worldAt(takeSignals(folder, ledger));
  const plan = decide(ledger.state, world);
  ledger.entries.push(...plan.entries);
  const raised = new Set(plan.entries.filter(({ type }) => type === "raised").map(({ id }) => id));
  for (const { lead: { origin } } of plan.open.filter(({ raises }) => raised.has(raises[0].id))) {
    const trouble = configTrouble(ledger.state, world.config(origin), world.now);
    if (trouble) tell(worker, trouble, origin, world.config(origin));
  }
  if (ledger.entries.length || ledger.recorded.size || plan.dispatches.length) await saveOrWait(worker);
  for (const dispatch of plan.dispatches) track(worker, send(worker, dispatch));
  return plan;
}

/** Nothing is sent until its claim is on the disk, or a second worker could send it again. */
async function saveOrWait({ folder, ledger }: Worker): Promise<void> {
  for (const deadline = performance.now() + DISK_PATIENCE;;) {
    try {
      return save(folder, ledger);
    } catch (error) {
      if (performance.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, TICK));
    }
  }
}

async function send(worker: Worker, dispatch: Dispatch): Promise<void> {
  const { folder, ledger: { state, entries } } = worker;
  const { channel, message, config, withdraw: back } = dispatch;
  const outcome = back
    ? await withdraw(channel, message, back.receipt, config, folder, back.cause)
    : await deliver(channel, message, config, folder);
  const before = state.lanes[dispatch.lane]?.failures ?? 0;
  entries.push(...recordOutcome(state, dispatch, outcome, Date.now()));
  const { failures } = state.lanes[dispatch.lane];
  if (outcome.status === "failed" && failures > before && failures === FAILURES_TO_REPORT) {
    tell(worker, `${channel.name} keeps failing: ${outcome.reason}`, message, config);
  }
}

function tell(worker: Worker, text: string, origin: Pick<Origin, "place" | "trials">, config: Config): void {
  track(worker, report(text, origin, config, worker.folder).then((entry) => worker.ledger.entries.push(entry)));
}

function track(worker: Worker, work: Promise<unknown>): void {
  worker.sending++;
  work.finally(() => {
    worker.sending--;
    worker.alarm.ring();
  });
}

/**
 * Sleeps until a wall-clock time, or until there is news. A clock that is set back counts as news. After each quiet
 * tick it asks `leave`, and returns true at once if that does.
 */
async function rest({ folder, alarm, ledger }: Worker, until: number, leave: () => boolean): Promise<boolean> {
  do {
    const nap = Math.max(0, Math.min(until - Date.now(), TICK));
    if (await alarm.sleep(nap) || spooledFiles(folder).length) break;
    if (nap > TICK / 2 && leave()) return true;
  } while (Date.now() < until && Date.now() >= ledger.state.at);
  return false;
}
