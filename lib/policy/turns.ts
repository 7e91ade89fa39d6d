// What is known of a session's turns: whether one is running, which window shows it, and whether a schedule began it.
import { causeOf, turnOver } from "../model/proofs.ts";
import type { Origin, Signal } from "../model/signal.ts";
import type { Raised, Session, State } from "../store/state.ts";

type StoredProof = Session["proofs"][number];

/** A hook that the agent did not wait for can come this long after the session's end. */
const STRAGGLERS = 3000;

/** Stores what a signal says of the turn and the window. The signal's raises must be in the session already. */
export function recordTurn(state: State, session: Session, signal: Signal, at: number): void {
  const { turn, origin, proofs = [] } = signal;
  if (turn && origin && at >= (session.turn?.at ?? at)) session.turn = { ...turn, at, origin };
  if (proofs.some((proof) => proof === turnOver() || proof === "interrupted" || proof === "left")) {
    session.turnEndedAt = Math.max(session.turnEndedAt ?? at, at);
  }
  if (signal.isWindow && origin && at >= (session.window?.at ?? at)) recordWindow(state, session, origin, at);
  for (const raise of session.window ? session.raises : []) {
    const isOfThisTurn = raise.at >= (session.turn?.at ?? 0) && !raise.deliberate;
    if (isOfThisTurn) raise.origin = inWindow(session, raise.origin);
  }
}

function recordWindow(state: State, session: Session, { place, trials }: Origin, at: number): void {
  // A window shows one session at a time, so whichever it showed before may now be hidden behind this one.
  for (const other of place.uncertain ? [] : Object.values(state.sessions)) {
    if (other === session || !other.window || other.window.place.pid !== place.pid) continue;
    for (const { place: shown } of [other.window, ...other.raises.map(({ origin }) => origin)]) {
      if (shown.pid === place.pid) shown.uncertain = true;
    }
  }
  session.window = { at, server: session.turn?.pid, place, trials };
}

/** The window that shows a session, unless another process has taken the session over since that was found. */
export function windowOf({ window, turn }: Session): Session["window"] {
  return window?.server === turn?.pid ? window : undefined;
}

/** An origin, with the window's place and trials for those of the server that ran the hook. */
export function inWindow(session: Session, origin: Origin): Origin {
  const window = windowOf(session);
  return window ? { ...origin, place: window.place, trials: window.trials } : origin;
}

/** When the session's latest turn ended. Undefined if it is running, or none is known to have begun. */
export function endOfTurn(session: Session): number | undefined {
  const { turn, turnEndedAt = -Infinity } = session;
  if (!turn) return undefined;
  const ends = [turnEndedAt, turn.failsIfClosed ? -Infinity : lastEndOf(session)].filter((at) => at > turn.at);
  return ends.length ? Math.min(...ends) : undefined;
}

export function isTurnRunning(session: Session): boolean {
  return session.turn !== undefined && endOfTurn(session) === undefined;
}

/** When the session last ended, or -Infinity if it never has. */
export function lastEndOf({ proofs }: Session): number {
  return proofs.findLast(({ proof }) => proof === "closed" || proof === "left")?.at ?? -Infinity;
}

/** Whether a session has ended, and nothing has happened in it since. */
export function hasEnded(session: Session): boolean {
  return lastEndOf(session) >= Math.max(session.at - STRAGGLERS, session.turn?.at ?? 0);
}

/** The proof that began the turn in which a time lies. */
export function turnStartAt({ proofs }: Session, time: number): StoredProof | undefined {
  return proofs.findLast(({ proof, at }) => at <= time && (proof === "prompt" || proof === "work:resumed"));
}

/** Whether a prompt is the machine's: its words were scheduled before it came. */
function isScheduled({ unless, at }: StoredProof, { marks }: Session): boolean {
  return !!unless && !!marks[unless]?.value && (marks[unless].since ?? 0) <= at;
}

/** Whether a proof counts as a prompt of the person's, or as work that a raise at `raisedAt` has led to. */
export function counts(proof: StoredProof, session: Session, raisedAt = Infinity): boolean {
  if (causeOf(proof.proof) !== "work") return !isScheduled(proof, session);
  // A tick may pass in silence, and must then leave an earlier turn's alert standing.
  const start = turnStartAt(session, proof.at);
  return !(start && start.at > raisedAt && isScheduled(start, session));
}

/** Whether a raise is only the end of a scheduled turn whose schedule was still there afterwards. */
export function endsSilentTick({ kind, at, logged, deliberate }: Raised, session: Session): boolean {
  if ((kind !== "done" && kind !== "idle") || logged || deliberate) return false;
  const start = turnStartAt(session, at);
  return !!start && isScheduled(start, session) && session.marks[start.unless!].at > start.at;
}
