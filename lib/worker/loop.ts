// The worker's loop: record, decide, save, send, sleep. It has no clock or transport but those that it is given.
import { decide } from "../policy/decide.ts";
import { recordOutcome } from "../policy/outcome.ts";
import type { Dispatch, Plan } from "../policy/plan.ts";
import { deliveriesOf } from "../policy/queue.ts";
import { awaited, markBusy, writePending } from "../store/pending.ts";
import { inputSource, pollInterval } from "./inputs.ts";
import type { Services } from "./services.ts";
import { sweep } from "./sweep.ts";
import { channelTrouble, configTroubles, type Trouble, troubleMessage } from "./trouble.ts";
import { save, takeSignals, unreadSignals, type WorkingState } from "./working_state.ts";

/** How long an idle worker stays, so that sessions that stop together share one. */
const LINGER = 300;
/** The longest sleep. Timers stand still while the machine sleeps, and a watcher can miss an event. */
const TICK = 1000;
/** How long a worker waits for a disk that it cannot write to. The next hook starts another. */
const DISK_PATIENCE = 10 * 60_000;

/** Yields how many milliseconds it wants to sleep, and is told whether something cut that short. */
type Sleeps<Result = void> = Generator<number, Result, boolean>;

interface Worker {
  working: WorkingState;
  services: Services;
  /** How many sends are under way. */
  sending: number;
}

/** Works until nothing is pending, or until a newer Beckon's hooks have begun to spool, whose worker should go on. */
export function* work(working: WorkingState, services: Services): Sleeps<"finished" | "outdated"> {
  const { stateFolder, state, entries, recorded, newer } = working;
  const worker: Worker = { working, services, sending: 0 };
  const inputsAt = inputSource(stateFolder, services);
  markBusy(stateFolder);
  takeSignals(working, services.now);
  // Those that were there before this worker did not bring a newer one, so stepping aside for them would not either.
  const newerAtStart = newer.size;
  for (let waiting = 0, idleSince = Infinity;;) {
    const inputs = inputsAt(takeSignals(working, services.now), waiting);
    if (newer.size > newerAtStart) {
      while (worker.sending > 0) yield TICK;
      yield* saveOrWait(worker);
      return "outdated";
    }
    const plan = decide(state, inputs);
    entries.push(...plan.entries);
    for (const trouble of configTroubles(state, plan, inputs)) report(worker, trouble);
    if (entries.length || recorded.size || plan.dispatches.length) yield* saveOrWait(worker);
    for (const dispatch of plan.dispatches) send(worker, dispatch);

    waiting = new Set(plan.queued.map(({ alert }) => alert)).size;
    idleSince = waiting + worker.sending === 0 ? Math.min(idleSince, services.elapsed()) : Infinity;
    const left = idleSince + LINGER - services.elapsed();
    if (left <= 0) {
      yield* saveOrWait(worker);
      announcePending(stateFolder, plan);
      sweep(stateFolder, Date.now());
      return "finished";
    }
    yield* rest(worker, Math.min(plan.wakeAt, services.now() + Math.min(left, pollInterval(waiting))));
  }
}

/** Nothing is sent until its claim is on the disk, or a second worker could send it again. */
function* saveOrWait({ working, services }: Worker): Sleeps {
  for (const deadline = services.elapsed() + DISK_PATIENCE;; yield TICK) {
    try {
      return save(working);
    } catch (error) {
      if (services.elapsed() > deadline) throw error;
    }
  }
}

function send(worker: Worker, dispatch: Dispatch): void {
  const { working: { state, entries }, services } = worker;
  track(worker, services.send(dispatch), (outcome) => {
    const results = recordOutcome(state, dispatch, outcome, services.now());
    entries.push(...results);
    const trouble = channelTrouble(state, dispatch, results);
    if (trouble) report(worker, trouble);
  });
}

function report(worker: Worker, trouble: Trouble): void {
  worker.working.entries.push({ at: worker.services.now(), type: "note", reason: trouble.text });
  track(worker, worker.services.send(troubleMessage(trouble)), () => {});
}

function track<T>(worker: Worker, sending: PromiseLike<T>, then: (result: T) => void): void {
  worker.sending++;
  sending.then((result) => {
    worker.sending--;
    then(result);
    worker.services.wake();
  });
}

/** Sleeps until a wall-clock time, or until there is news. A clock that is set back counts as news. */
function* rest({ working, services: { now } }: Worker, until: number): Sleeps {
  do {
    const woken = yield Math.max(0, Math.min(until - now(), TICK));
    if (woken || unreadSignals(working).length > 0) return;
  } while (now() < until && now() >= working.state.at);
}

/** Tells the hooks that nothing is queued, and which of their signals need a worker all the same. */
function announcePending(stateFolder: string, plan: Plan): void {
  const standing = plan.open.filter((alert) => deliveriesOf(alert).some(({ receipt }) => receipt));
  const words = standing.flatMap(({ session, primary }) =>
    Object.keys(primary.ends).map((proof) => awaited(session.agent, session.id, proof))
  );
  writePending(stateFolder, words);
}
