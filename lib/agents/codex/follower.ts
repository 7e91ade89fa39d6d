// Follows a turn in its rollout, since no hook fires for an error, for the end of a review or for a goal's next turn.
import { turnOver } from "../../model/proofs.ts";
import type { Raise } from "../../model/signal.ts";
import { turnEnd } from "../kit/adapter.ts";
import type { Follower, Look, News, WatchedSession } from "../kit/follower.ts";
import { newRecords, sizeOf } from "../kit/transcript.ts";
import { object, text } from "../kit/values.ts";
import { failureOf, threadOf, TURN_EVENTS, type TurnEvent, turnEventOf } from "./rollout.ts";
import { titleWatch } from "./title.ts";
import { windowSearch } from "./window.ts";

/** A rollout that still has no end this long after Stop belongs to a turn that another hook has sent back to work. */
const ENDING = 1000;
/** SessionStart is not waited for, so a turn that it announces can have ended this long before it. */
const LATE_HOOK = 5000;
/** An end that is older than this, of a turn that is not running, has been reported by an earlier worker. */
const REPORTED = 30_000;

export const follower: Follower = {
  follow() {
    const [lookAtRollout, lookForWindow, lookAtTitle] = [rolloutWatch(), windowSearch(), titleWatch()];
    return (session) => {
      const looks = [lookAtRollout, lookForWindow, lookAtTitle].map((look) => look(session));
      return looks.every(Array.isArray) ? looks.flat() : Promise.all(looks).then((found) => found.flat());
    };
  },
  unseen: ({ turn: { probe }, place }) => [
    ...sizeOf(probe.rollout) < 0 ? ["a turn fail, because its rollout cannot be read"] : [],
    ...!place.env.TMUX ? ["an MCP server's own prompt, because its title can be read only in tmux"] : [],
  ],
};

function rolloutWatch(): Look {
  let followed: { rollout: string; read: ReturnType<typeof newRecords>; last?: TurnEvent } | undefined;
  return (session) => {
    const { rollout } = session.turn.probe;
    if (!rollout) return [];
    // A review has a rollout of its own.
    if (followed?.rollout !== rollout) followed = { rollout, read: newRecords(rollout, TURN_EVENTS) };
    const fresh = followed.read().map(turnEventOf).findLast(Boolean);
    const last = followed.last = fresh ?? followed.last;
    if (!last) return [];
    return last.type === "task_started" ? goesOn(session, last) : ended(session, last, last === fresh);
  };
}

function goesOn({ turn: { at, endedAt, probe }, marks, now }: WatchedSession, started: TurnEvent): News[] {
  const hasStopped = endedAt !== undefined && marks.turn?.value === "" && (marks.closed?.at ?? 0) < at;
  if (!hasStopped || (started.at < endedAt && now - endedAt < ENDING)) return [];
  return [{ turn: { probe: { ...probe, turn: text(started.turn_id) ?? "", unprompted: "yes" } } }];
}

function ended({ turn: { at, endedAt, probe }, now }: WatchedSession, end: TurnEvent, isFresh: boolean): News[] {
  const isThisTurn = end.turn_id === probe.turn || end.at >= at - (probe.turn ? 0 : LATE_HOOK);
  const running = endedAt === undefined;
  // A prompt that another hook refused may leave no trace in the rollout.
  if (!isThisTurn) return running && now - at > LATE_HOOK ? [{ at: at + 1, proofs: [turnOver()] }] : [];
  const raise = (running || (isFresh && now - end.at < REPORTED)) && unhookedEnd(end, probe);
  if (!raise && !running) return [];
  return [{ at: Math.max(end.at, at + 1), proofs: [turnOver()], marks: { turn: "" }, raises: raise ? [raise] : [] }];
}

/** The alert for an end that fires no Stop. */
function unhookedEnd(end: TurnEvent, { folder, rollout }: Record<string, string>): Raise | undefined {
  const probe = { folder, rollout, followed: "yes" };
  if (end.error) return { ...failureOf(end, rollout), probe };
  if (end.type !== "task_complete" || threadOf(rollout).purpose !== "review") return undefined;
  const verdict = object(end.last_agent_message).overall_explanation ?? end.last_agent_message;
  return { ...turnEnd("done", `review:${end.turn_id}`, verdict), once: true, probe };
}
