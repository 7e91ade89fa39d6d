// The worker's loop: record, decide, save, send, sleep. It has no clock or transport but those that it is given.
import { isAlive } from "../base/process.ts";
import { decide } from "../policy/decide.ts";
import type { Plan } from "../policy/plan.ts";
import { hasEnded, isTurnRunning } from "../policy/turns.ts";
import { markBusy } from "../store/pending.ts";
import { announcePending, announceQuiet, isQuiet } from "./announce.ts";
import { inputSource, pollInterval } from "./inputs.ts";
import { type Outbox, report, send } from "./outbox.ts";
import type { Services } from "./services.ts";
import { sweep } from "./sweep.ts";
import { configTroubles, outageTroubles } from "./trouble.ts";
import { turnWatches } from "./turns/watches.ts";
import { save, takeSignals, unreadSignals, type WorkingState } from "./working_state.ts";

/** How long an idle worker stays, so that sessions that stop together share one. */
const LINGER = 300;
/** The longest sleep. Timers stand still while the machine sleeps, and a watcher can miss an event. */
const TICK = 1000;
/** How often it looks when all has been sent and nobody is there. */
const EMPTY_CHAIR_POLL = 3000;
/** How long a banner stays clickable once nobody waits any more. Some desktops keep banners up for ever. */
const CLICK_GRACE = 30_000;
/** How long a worker waits for a disk that it cannot write to. The next hook starts another. */
const DISK_PATIENCE = 10 * 60_000;

/** A step that takes longer than this has a long queue behind it. */
const SLOW_STEP = 100;

/** Yields how many milliseconds it wants to sleep, and is told whether something cut that short. */
type Sleeps<Result = void> = Generator<number, Result, boolean>;

/** Works until nothing is pending, or until a newer Beckon's hooks have begun to spool, whose worker should go on. */
export function* work(working: WorkingState, services: Services): Sleeps<"finished" | "outdated"> {
  const { stateFolder, state, entries, recorded, newer } = working;
  const inputsAt = inputSource(stateFolder, services);
  let observed = 0;
  const currentInputs = () => inputsAt(services.now(), observed);
  const outbox: Outbox = { working, services, currentInputs, unsaved: [], sending: 0, hasOutcomes: false };
  const watchTurns = turnWatches(state, stateFolder, services.wake);
  markBusy(stateFolder);
  takeSignals(working, services.now);
  // Those that were there before this worker did not bring a newer one, so stepping aside for them would not either.
  const newerAtStart = newer.size;
  for (let idleSince = Infinity, clickableUntil = 0;;) {
    const began = services.elapsed();
    const inputs = inputsAt(takeSignals(working, services.now), observed);
    if (newer.size > newerAtStart) {
      while (outbox.sending > 0) yield TICK;
      yield* saveOrWait(outbox);
      return "outdated";
    }
    const plan = decide(state, inputs);
    observed = plan.observed;
    entries.push(...plan.entries);
    outbox.unsaved.push(...plan.dispatches);
    for (const trouble of [...configTroubles(state, plan, inputs), ...outageTroubles(state, plan, inputs.now)]) {
      report(outbox, trouble);
    }
    const isChanged = entries.length + recorded.size + outbox.unsaved.length > 0 || outbox.hasOutcomes ||
      plan.isChanged;
    if (isChanged) yield* saveOrWait(outbox);
    for (const dispatch of outbox.unsaved.splice(0)) send(outbox, dispatch);
    services.keepAwake(plan.queued.some(({ channel }) => channel.reach === "remote"));

    const watchesTurns = watchTurns(plan, inputs);
    for (const session of watchesTurns ? Object.values(state.sessions) : []) {
      if (session.origin && isTurnRunning(session)) services.prepare(inputs.config(session.origin).channels);
    }
    const hasWork = watchesTurns || plan.queued.length + outbox.sending > 0;
    if (hasWork || plan.open.some(({ session }) => !hasEnded(session))) {
      clickableUntil = services.elapsed() + CLICK_GRACE;
    }
    const isNeeded = hasWork || awaitsReading(plan) || (services.isListening() && services.elapsed() < clickableUntil);
    idleSince = isNeeded ? Infinity : Math.min(idleSince, services.elapsed());
    const left = idleSince + LINGER - services.elapsed();
    announceQuiet(working, isQuiet(working, plan, inputs), left <= 0);
    if (left <= 0) {
      yield* saveOrWait(outbox);
      announcePending(stateFolder, plan);
      sweep(stateFolder, Date.now());
      return "finished";
    }
    const poll = Math.max(pollInterval(observed), hasWork || plan.isPersonAround ? 0 : EMPTY_CHAIR_POLL);
    const took = services.elapsed() - began;
    yield* rest(working, services, Math.min(plan.wakeAt, services.now() + Math.min(left, poll)));
    if (took > SLOW_STEP) yield* letSendsRun(outbox, began + 2 * took);
  }
}

/** A failing channel asks for one step after another, which would leave the others no time to work off their lines. */
function* letSendsRun(outbox: Outbox, until: number): Sleeps {
  const { working, services: { elapsed } } = outbox;
  while (outbox.sending > 0 && elapsed() < until && unreadSignals(working).length === 0) {
    yield Math.min(until - elapsed(), SLOW_STEP);
  }
}

function awaitsReading({ unread }: Plan): boolean {
  return unread.some(({ primary: { origin: { place } } }) => place.pid && isAlive(place.pid));
}

/** Nothing is sent until its claim is on the disk, or a second worker could send it again. */
function* saveOrWait(outbox: Outbox): Sleeps {
  const { working, services } = outbox;
  for (const deadline = services.elapsed() + DISK_PATIENCE;; yield TICK) {
    try {
      outbox.hasOutcomes = false;
      return save(working);
    } catch (error) {
      if (services.elapsed() > deadline) throw error;
    }
  }
}

/** Sleeps until a wall-clock time, or until there is news. A clock that is set back counts as news. */
function* rest(working: WorkingState, { now }: Services, until: number): Sleeps {
  do {
    const woken = yield Math.max(0, Math.min(until - now(), TICK));
    if (woken || unreadSignals(working).length > 0) return;
  } while (now() < until && now() >= working.state.at);
}
