// Notices that an agent's process, or its window's, has gone.
import { turnEnd } from "../../agents/kit/adapter.ts";
import type { News } from "../../agents/kit/follower.ts";
import { findProcess, identityOf, isAlive } from "../../base/process.ts";
import type { Place } from "../../model/place.ts";
import { endsOn, turnOver } from "../../model/proofs.ts";
import type { Raise } from "../../model/signal.ts";
import { hasEnded, inWindow, isTurnRunning, windowOf } from "../../policy/turns.ts";
import type { Session } from "../../store/state.ts";

/** A process that is still there this long after its hook began is no shell around that hook. */
const OUTLIVES_HOOK = 500;
/** A process that is first seen later than this may be another, with the same id. */
const FIRST_SIGHT = 60_000;
/** After a process has gone, its last hooks get this long to arrive, and its terminal to close. */
const LAST_WORDS = 900;
/** A death that is found longer than this after the last sign of life is no news, and its terminal may be another. */
const OLD_NEWS = 10 * 60_000;

/** What a look at the agent's process found. It is `gone` once nothing more can come of it. */
export interface ProcessNews {
  news: News[];
  gone?: boolean;
}

/** Returns a function that looks at the process of a session's turn. */
export function agentProcessWatch(): (session: Session, now: number) => ProcessNews {
  let [aliveAt, goneAt, tty]: [number?, number?, string?] = [];
  return (session, now) => {
    const { at, pid, origin, run, failsIfClosed } = session.turn!;
    if (!pid) return { news: [] };
    const identity = identityOf(pid);
    const mark = session.marks.process;
    const wasSeen = mark?.value.startsWith(`${pid}:`);
    const isNew = identity && now - at < FIRST_SIGHT && !(wasSeen && mark.at >= at);
    if (identity && (identity === mark?.value || isNew)) {
      if (aliveAt === undefined && !origin.place.tty) tty = findProcess(pid)?.tty;
      [aliveAt, goneAt] = [now, undefined];
      const isFirstSight = identity !== mark?.value && now - at >= OUTLIVES_HOOK;
      return { news: isFirstSight ? [{ marks: { process: identity } }] : [] };
    }

    const [running, closed] = [isTurnRunning(session), hasEnded(session)];
    if (closed ? !running : !wasSeen) return { news: [], gone: true };
    if (now - (goneAt ??= now) < LAST_WORDS) return { news: [] };
    const { place } = inWindow(session, origin);
    const device = place.tty ?? tty;
    const someoneWaits = device ? terminalLivesOn({ ...place, tty: device }) : !!run?.parent && isAlive(run.parent);
    const isNews = goneAt - (aliveAt ?? session.at) < OLD_NEWS;
    const endedAt = Math.max(goneAt, at + 1);
    const raises = running && someoneWaits && isNews ? [death(session, endedAt)] : [];
    return { news: [{ at: endedAt, proofs: failsIfClosed ? ["closed", turnOver()] : ["closed"], raises }], gone: true };
  };
}

function death(session: Session, diedAt: number): Raise {
  const { at, failsIfClosed } = session.turn!;
  const failed = { ...turnEnd("failed", `died:${at}`), slot: undefined };
  if (hasEnded(session)) return failed;
  // On a busy machine, the hook of a proper end can arrive even later than this. It then shows that nobody died.
  const sinceStart = at + 1 - diedAt;
  const lateEnds = failsIfClosed
    ? {}
    : endsOn([turnOver(), sinceStart], ["interrupted", sinceStart], ["left", sinceStart]);
  return { ...failed, failure: "died", ends: { ...failed.ends, ...lateEnds } };
}

/** Returns a function that looks at the window of a session on a server. Its exit is the person's leaving. */
export function windowProcessWatch(): (session: Session, now: number) => News[] {
  let seen: { pid: number; aliveAt: number; goneAt?: number } | undefined;
  return (session, now) => {
    const place = windowOf(session)?.place;
    if (!place?.pid || place.uncertain) return [];
    if (isAlive(place.pid)) seen = { pid: place.pid, aliveAt: now };
    else if (seen?.pid === place.pid && now - (seen.goneAt ??= now) >= LAST_WORDS) {
      const { aliveAt } = seen;
      seen = undefined;
      if (terminalLivesOn(place)) return [{ at: aliveAt, proofs: ["left:window"] }];
    }
    return [];
  };
}

function terminalLivesOn({ tty, leader }: Place): boolean {
  if (leader) return isAlive(leader);
  try {
    // A terminal's device goes when its window is closed.
    return tty !== undefined && Boolean(Deno.statSync(tty));
  } catch {
    return false;
  }
}
