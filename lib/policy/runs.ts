// Headless runs: those that another session started, and those that a script starts one after another.
import type { Raised, Session, State } from "../store/state.ts";
import type { Alert } from "./alerts.ts";
import type { Stage } from "./plan.ts";
import { endOfTurn, hasEnded, isTurnRunning, lastEndOf } from "./turns.ts";

/** A session's hooks can start a run this long after its last event, as a plugin does that sums the turn up. */
const HOOKS_LINGER = 60_000;
/** A failure goes out at once, so the next run carries its count only if it begins within this time. */
const AFTER_FAILURE = 30_000;

/** Notes on the ends of headless runs which are nested, and hands each script's count on to its next run. */
export function linkRuns(state: State): void {
  const sessions = Object.values(state.sessions);
  const runs = sessions.filter(({ turn }) => turn?.run).sort((a, b) => a.turn!.at - b.turn!.at);
  const latest = new Map(runs.map((session) => [session.turn!.run!.parent, session]));
  latest.delete(undefined);
  for (const session of runs) {
    const next = latest.get(session.turn!.run!.parent);
    const ends = session.raises.filter(isTurnEnd);
    for (const end of ends.filter(({ logged }) => !logged)) {
      end.runs = isFirstFailure(end, session) || !session.carried ? undefined : countWith(end, session);
      end.nested = sessions.some((outer) => startedBy(outer, session) && (end.kind === "done" || isTurnRunning(outer)));
    }
    if (next && ends.length) carry(session, ends, next);
  }
}

function isTurnEnd({ kind, deliberate }: Raised): boolean {
  return (kind === "done" || kind === "failed") && !deliberate;
}

function isFirstFailure({ kind }: Raised, { carried }: Session): boolean {
  return kind === "failed" && !carried?.failed;
}

function countWith({ kind }: Raised, { carried }: Session): { finished: number; failed: number } {
  return { finished: (carried?.finished ?? 0) + 1, failed: (carried?.failed ?? 0) + (kind === "failed" ? 1 : 0) };
}

function startedBy(outer: Session, inner: Session): boolean {
  const { at, run } = inner.turn!;
  if (outer === inner) return false;
  // Until the watch has seen the outer process, which takes a second, only its id is known.
  const isOuter = (identity: string): boolean =>
    identity === outer.marks.process?.value || (isTurnRunning(outer) && parseInt(identity) === outer.turn!.pid);
  if (run!.ancestors.some(isOuter) && !hasEnded(outer)) return true;
  // A variable outlives its session, in a terminal that was opened from it. So it counts only near that session's work.
  const idleSince = hasEnded(outer) ? lastEndOf(outer) : outer.turn ? endOfTurn(outer) : outer.at;
  return run!.inherited.includes(outer.id) && at < (idleSince ?? Infinity) + HOOKS_LINGER;
}

/** Ends a finished run's alert in favour of `next`, which may be the same session, resumed. */
function carry(session: Session, ends: Raised[], next: Session): void {
  const [end, startedAt] = [ends.at(-1)!, next.turn!.at];
  const hasFinished = end.at <= lastEndOf(session) && lastEndOf(session) < startedAt;
  if (!hasFinished || end.counted) return;
  // One failure can be raised twice, and is then one alert.
  const copies = ends.filter(({ key }) => key === end.key);
  const isTold = copies.some(({ settled, closedAt }) => settled || closedAt);
  const mustGoOut = isFirstFailure(end, session);
  const count = countWith(end, session);
  if (session === next) session.carried = undefined;
  if (!isTold || (end.kind === "failed" && startedAt - end.at < AFTER_FAILURE)) {
    const { finished = 0, failed = 0 } = next.carried ?? {};
    next.carried = { finished: finished + count.finished, failed: failed + count.failed };
  }
  for (const copy of copies) {
    copy.counted = true;
    // In a resumed session, the script's next prompt would pass for the person's.
    if (mustGoOut) Object.assign(copy, { ends: { left: 0 }, slot: undefined });
    else copy.ruled ??= { cause: "replaced", at: startedAt };
  }
}

/** Whether an alert is the end of a run that its script's next run would take over. */
export function yieldsToNextRun({ session, primary }: Alert): boolean {
  return session.turn?.run?.parent !== undefined && isTurnEnd(primary) && !primary.counted &&
    !isFirstFailure(primary, session);
}

/** A headless run that has ended, and has been announced, waits for nobody. */
export function isFinishedRun({ session, primary }: Alert): boolean {
  return session.turn?.run !== undefined && isTurnEnd(primary) && primary.settled === true && hasEnded(session);
}

/** The end of a headless run is announced as far as `headless` allows, unless another session waits for it. */
export const headlessStage: Stage = ({ alert: { session, primary }, config: { headless } }) => {
  if (!session.turn?.run || !isTurnEnd(primary)) return "send";
  if (primary.nested) return { skip: "another session started this run" };
  const isWanted = headless === "all" || (headless === "failures" && primary.kind === "failed");
  return isWanted ? "send" : { skip: `"headless" is "${headless}"` };
};
