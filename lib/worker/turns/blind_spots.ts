// For `doctor`: what cannot be seen of the sessions that are running.
import { agentName } from "../../agents/registry.ts";
import { userHome, WINDOWS } from "../../base/env.ts";
import { findProcess, identityOf } from "../../base/process.ts";
import { projectOf } from "../../message/labels.ts";
import { type Finding, ok, warning } from "../../model/finding.ts";
import { hasEnded, isTurnRunning, windowOf } from "../../policy/turns.ts";
import type { Session, State } from "../../store/state.ts";
import { FOLLOWERS, watchedSession } from "./watches.ts";

const FIX = "Such a session may call you when it need not, or stay silent. See docs/agents.md.";

/** One finding for each session whose agent is still there. */
export function blindSpots(state: State, now: number): Finding[] {
  return Object.values(state.sessions).filter(isRunning).map((session) => {
    const name = `${agentName(session.agent)} in ${projectOf(session.turn!.origin, userHome()) || "an unknown folder"}`;
    const unseen = unseenOf(session, now);
    return unseen.length
      ? warning(`${name}: Beckon cannot see ${unseen.join("; or ")}.`, FIX)
      : ok(`${name} is followed.`);
  });
}

function isRunning(session: Session): boolean {
  const { turn, marks } = session;
  if (!turn?.pid) return isTurnRunning(session);
  const identity = identityOf(turn.pid);
  return !hasEnded(session) && !!identity && (marks.process?.value ?? identity) === identity;
}

function unseenOf(session: Session, now: number): string[] {
  const watched = watchedSession(session, [], now);
  const { place, turn: { pid } } = watched;
  const hasTerminal = !WINDOWS && place.pid !== undefined && findProcess(place.pid)?.tty !== undefined;
  const why = windowOf(session) ? "its window has closed" : "no terminal of its own was found";
  return [
    ...pid ? [] : ["that it has died, because its process is unknown"],
    ...hasTerminal || session.turn!.run ? [] : [`you type there, because ${why}`],
    ...hasTerminal && place.uncertain ? ["for certain which window shows it, so typing only postpones its alerts"] : [],
    ...FOLLOWERS.get(session.agent)?.unseen?.(watched) ?? [],
  ];
}
