// Watches running turns for what no hook says. What a watch finds goes into the spool, as a hook's signal does.
import type { Look, News, WatchedSession } from "../../agents/kit/follower.ts";
import { AGENTS } from "../../agents/registry.ts";
import { environmentOf, findProcess } from "../../base/process.ts";
import { placeOf, trialsOf } from "../../hook/origin.ts";
import { isRequest } from "../../model/kinds.ts";
import type { Origin, Signal } from "../../model/signal.ts";
import { type Alert, LIFETIME } from "../../policy/alerts.ts";
import type { Inputs } from "../../policy/inputs.ts";
import type { Plan } from "../../policy/plan.ts";
import { endOfTurn, inWindow, windowOf } from "../../policy/turns.ts";
import { submit } from "../../store/spool.ts";
import type { Session, State } from "../../store/state.ts";
import { agentProcessWatch, windowProcessWatch } from "./processes.ts";

export const FOLLOWERS = new Map(await Promise.all(AGENTS.map(async (it) => [it.id, await it.follower?.()] as const)));

/** The least time between two looks at a session that has had no signal. The loop runs about once a second. */
const LOOK_INTERVAL = 900;
/** How long a follower goes on after a turn's end, in case the agent does. */
const AFTER_END = 1500;
/** A worker that starts within this time of a turn's end still looks at how it ended. */
const LAST_LOOK = 30_000;
/** Where the agent's process is unknown, nothing shows that it has gone. Such a turn is given up after this silence. */
const BLIND_WATCH = 3_600_000;

interface Watch {
  follow?: Look;
  agentProcess: ReturnType<typeof agentProcessWatch>;
  windowProcess: ReturnType<typeof windowProcessWatch>;
  lookedAt: number;
  /** The time of the session's latest signal, at that look. */
  signalAt?: number;
  looking?: boolean;
  /** The time of the turn whose process has gone. */
  goneTurnAt?: number;
}

/** Returns a function for the worker to call after each decision, which says whether a watch needs it to stay. */
export function turnWatches(
  state: State,
  stateFolder: string,
  wake: () => void,
): (plan: Plan, inputs: Inputs) => boolean {
  const watches = new WeakMap<Session, Watch>();

  function spool(signal: Signal): void {
    // This worker is the one that the signal needs, so none is started.
    submit({ state: stateFolder }, signal, () => {});
    wake();
  }

  function look(watch: Watch, session: Session, alerts: Alert[], now: number): void {
    const watched = watchedSession(session, alerts, now);
    const { news, gone } = watch.agentProcess(session, now);
    Object.assign(watch, { lookedAt: now, signalAt: session.at, goneTurnAt: gone ? watched.turn.at : undefined });
    const report = (found: News[]): void => {
      watch.looking = false;
      for (const each of found) if (!(gone && each.turn)) spool(signalOf(each, session, now));
    };
    try {
      report([...news, ...watch.windowProcess(session, now)]);
      const found = watch.follow?.(watched) ?? [];
      if (Array.isArray(found)) return report(found);
      watch.looking = true;
      found.then(report).catch(() => watch.looking = false);
    } catch {
      // An agent's files can be anything, and the disk can be full. Neither may stop the other sessions' alerts.
    }
  }

  return (plan, { now, isOn, config }) => {
    const open = Map.groupBy(plan.open, ({ session }) => session);
    let isNeeded = false;
    for (const session of Object.values(state.sessions)) {
      const { agent, turn } = session;
      if (!turn) continue;
      const alerts = open.get(session) ?? [];
      const isWatchable = (): boolean => isOn(agent) && config(turn.origin).agents[agent]?.enabled !== false;
      const wasFollowed = isFollowed(session, watches.get(session), now);
      if (!(wasFollowed || alerts.length) || !isWatchable()) continue;
      const watch = watches.get(session) ?? watches.set(session, newWatch(agent)).get(session)!;
      const isDue = Math.abs(now - watch.lookedAt) >= LOOK_INTERVAL || watch.signalAt !== session.at;
      if (isDue && !watch.looking && watch.goneTurnAt !== turn.at) look(watch, session, alerts, now);
      // A turn's last look may still be under way.
      isNeeded ||= watch.looking ? wasFollowed : isFollowed(session, watch, now);
    }
    return isNeeded;
  };
}

function newWatch(agent: string): Watch {
  const follow = FOLLOWERS.get(agent)?.follow();
  return { follow, agentProcess: agentProcessWatch(), windowProcess: windowProcessWatch(), lookedAt: -Infinity };
}

/** Whether a turn keeps the worker. A session with an open alert is looked at too, but only while the worker is there. */
function isFollowed(session: Session, watch: Watch | undefined, now: number): boolean {
  const { at, pid } = session.turn!;
  if (watch?.goneTurnAt === at) return false;
  const endedAt = endOfTurn(session);
  if (endedAt === undefined) return now - session.at < (pid ? LIFETIME : BLIND_WATCH);
  return !!FOLLOWERS.get(session.agent) && now - endedAt < LAST_LOOK && (watch?.lookedAt ?? 0) < endedAt + AFTER_END;
}

/** A session with a turn, and with these alerts open, as its follower sees it. */
export function watchedSession(session: Session, alerts: Alert[], now: number): WatchedSession {
  const { at, pid, probe = {}, origin } = session.turn!;
  const { folder, place } = inWindow(session, origin);
  const requests = alerts.map(({ primary: { kind, key, at } }) => ({ kind, key, at })).filter((it) =>
    isRequest(it.kind)
  );
  const turn = { at, endedAt: endOfTurn(session), pid, probe };
  return { id: session.id, now, folder, place, turn, requests, marks: session.marks };
}

function signalOf({ window, turn, at, ...facts }: News, session: Session, now: number): Signal {
  const { pid, run, origin } = session.turn!;
  const signal = { ...facts, agent: session.agent, session: session.id, at: at ?? now };
  if (window) return { ...signal, isWindow: true, origin: windowOrigin(origin, window) };
  if (!turn && !facts.raises?.length) return signal;
  // Once the agent has died, it is the terminal's shell that shows whether the person is back.
  const { leader } = origin.place;
  const hasDied = facts.raises?.some(({ failure }) => failure === "died") && leader && !windowOf(session);
  const place = hasDied ? { ...origin.place, pid: leader } : origin.place;
  return { ...signal, turn: turn && { ...turn, pid, run }, origin: { ...origin, place } };
}

function windowOrigin(server: Origin, { pid, uncertain }: NonNullable<News["window"]>): Origin {
  const env = environmentOf(pid);
  const place = { ...placeOf(pid, env), tty: findProcess(pid)?.tty, uncertain };
  return { ...server, place, trials: trialsOf(env) };
}
