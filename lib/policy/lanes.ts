// Turns the deliveries that are due into messages, one at a time on each channel and within its burst limit.
import { hash } from "../base/hash.ts";
import type { Evidence } from "../model/evidence.ts";
import { isNotice, isRequest } from "../model/kinds.ts";
import type { Item } from "../model/message.ts";
import type { Lane, Raised, State } from "../store/state.ts";
import type { Alert } from "./alerts.ts";
import { summaryOf } from "./entries.ts";
import { deliveryOf } from "./queue.ts";
import type { Dispatch, Queued } from "./world.ts";

const MINUTE = 60_000;
/** A minute's last message waits this long for more to gather, and at most five times this long in all. */
const GATHER = 2000;
/** From this age, a text that may be out of date says how old it is. */
const STALE = 10_000;

/** The name of the lane that a delivery goes by. */
export function laneKey({ face, channel, config }: Queued): string {
  return [channel.name, config.path ?? "", ...face.origin.trials].join("\n");
}

/** What to do on a lane: send some of the deliveries as one message, or wait. */
export type Move = { send: Queued[]; backlog?: boolean } | { until: number; reason: string };

/** The next move on a free lane, given the deliveries that are due there. */
export function nextMove(lane: Lane, due: Queued[], pausedUntil: number, now: number): Move {
  if (now < (lane.blockedUntil ?? 0)) return { until: lane.blockedUntil!, reason: "the service asked us to wait" };
  const alerts = due.filter(({ face }) => !isNotice(face.kind))
    .sort(byUrgency);
  if (alerts.length === 0) return { send: due.sort(byUrgency).slice(0, 1) };

  const recent = lastMinute(lane, now, false);
  const room = alerts[0].channel.burst - recent.length;
  const reason = "the channel is at its burst limit";
  if (room <= 0) return { until: recent[-room] + MINUTE, reason };
  if (alerts.some(({ delayedUntil }) => delayedUntil <= pausedUntil)) return { send: alerts, backlog: true };
  if (room > 1) return { send: alerts.slice(0, 1) };

  const dues = alerts.map(({ dueAt }) => dueAt);
  const until = Math.min(Math.max(...dues) + GATHER, Math.min(...dues) + 5 * GATHER);
  const inBurst = Math.min(...dues) - (recent.at(-1) ?? -Infinity) < GATHER;
  return inBurst && now < until ? { until, reason } : { send: alerts };
}

/** What holds an agent up goes first, and then the oldest. */
function byUrgency({ face: a }: Queued, { face: b }: Queued): number {
  return Number(isRequest(b.kind)) - Number(isRequest(a.kind)) || a.at - b.at || (a.id < b.id ? -1 : 1);
}

/** Whether a notice may go. Notices have a burst limit of their own, so that they never hold up an alert. */
export function roomForNotice(lane: Lane, { channel }: Queued, now: number): boolean {
  const limit = channel.ceiling === Infinity ? channel.burst : Math.min(channel.burst, channel.ceiling - channel.burst);
  return lastMinute(lane, now, true).length < limit;
}

function lastMinute(lane: Lane, now: number, notices: boolean): number[] {
  lane.recent = lane.recent.filter(({ at }) => at > now - MINUTE);
  return lane.recent.filter(({ notice }) => notice === notices).map(({ at }) => at);
}

/** The lane of this name, which is added if there is none. */
export function laneOf(state: State, key: string): Lane {
  return state.lanes[key] ??= { recent: [], failures: 0 };
}

/** Claims deliveries, and returns the one message that carries them. */
export function claim(state: State, send: Queued[], backlog: boolean, now: number): Dispatch {
  const [{ face, channel, config }] = send;
  const lane = laneKey(send[0]);
  const items = send.map(({ alert, face, evidence }) => {
    const age = now - alert.raises[0].at;
    const doubtful = backlog || (isRequest(face.kind) && !evidence.waiting);
    return { ...itemOf(alert, face, evidence), ...(doubtful && age >= STALE && { age }) };
  });
  const id = items.length === 1 ? items[0].id : hash(items.map((item) => item.id).join());
  for (const { alert, face } of send) {
    const delivery = deliveryOf(face, channel.name);
    const tries = (delivery.tries ?? 0) + 1;
    Object.assign(delivery, { status: "sending", lane, message: id, tries, firstAt: delivery.firstAt ?? now });
    if (face.task && face.task === alert.session.task) alert.session.task = undefined;
  }
  if (channel.burst !== Infinity) laneOf(state, lane).recent.push({ at: now, notice: isNotice(face.kind) });
  const { place, trials } = face.origin;
  const content = items.length === 1 ? { type: "alert", item: items[0] } as const : { type: "digest", items } as const;
  return { lane, channel, config, message: { id, place, trials, ...content } };
}

/** An alert as a message needs it. */
export function itemOf(
  { session, raises: [{ id, at }] }: Alert,
  face: Raised,
  evidence: Evidence = {},
): Item {
  const { kind, subject, tool, role, questions, options, shells, origin: { folder, model } } = face;
  const name = evidence.name ?? session.marks.name?.value;
  const words = { summary: summaryOf(face), subject, tool, role, questions, options, shells };
  return { id, agent: session.agent, session: session.id, kind, raisedAt: at, folder, model, name, ...words };
}
