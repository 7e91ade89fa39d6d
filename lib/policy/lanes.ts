// Turns the deliveries that are due into messages, within each channel's limits.
import { routeKey } from "../model/environment.ts";
import { isNotice } from "../model/kinds.ts";
import { mostUrgentFirst } from "../model/message.ts";
import type { Lane, State } from "../store/state.ts";
import { MINUTE, PRIORITIES, priorityOf, recentOf, roomFor, slotOf } from "./budget.ts";
import { claim, ensureLane } from "./claim.ts";
import { drop, entry, postpone } from "./entries.ts";
import type { Plan, Queued, Wait } from "./plan.ts";
import { findDelivery, isBacklog, storedDeliveries } from "./queue.ts";
import { ASKED_TO_WAIT, NEXT_TRY } from "./stages_timing.ts";

/** A minute's last message waits this long for more to gather, and at most five times this long in all. */
const GATHER = 2000;
const AT_BURST_LIMIT = "the channel is at its burst limit";

/** The name of the lane that a delivery goes by. One session's dead proxy must not hold another's messages. */
export function laneKey({ shown: { origin }, channel, config }: Queued): string {
  const route = channel.reach === "desk" ? [] : [routeKey(origin.place)];
  return [channel.name, config.path ?? "", ...origin.trials, ...route].join("\n");
}

/** Sends the next messages of a lane in those of its slots that are not `busy`, or makes what is due there wait. */
export function advanceLane(
  state: State,
  plan: Plan,
  key: string,
  queue: Queued[],
  busy: Set<string>,
  now: number,
): void {
  const isFree = ({ shown }: Queued): boolean => !busy.has(slotOf(key, shown.kind));
  const due = queue.filter((queued) => !queued.waiting && isFree(queued)).sort(byUrgency);
  if (due.length === 0) return;
  const lane = ensureLane(state, key);
  lane.recent = lane.recent.filter(({ at }) => at > now - MINUTE);
  const backlog = due.some((queued) => !isNotice(queued.shown.kind) && isBacklog(queued, state));
  // What a pause or an outage has held up goes as one message, together with whatever awaits another try.
  const groups = backlog
    ? [queue.filter((it) => isFree(it) && !isNotice(it.shown.kind) && (it.waiting?.wait ?? NEXT_TRY) === NEXT_TRY)]
    : PRIORITIES.map((priority) => due.filter(({ shown }) => priorityOf(shown.kind) === priority));
  for (const group of groups) {
    if (group.length === 0 || !isFree(group[0])) continue;
    const next = nextMessage(lane, backlog ? group.sort(byUrgency) : group, backlog, now);
    if ("wait" in next) {
      const isDropped = isNotice(group[0].shown.kind) && next.wait === AT_BURST_LIMIT;
      for (const queued of group) {
        isDropped ? drop(plan, queued, "skipped", next.wait, now) : postpone(plan, queued, next, now);
      }
      continue;
    }
    // The digest after a pause also names those who were announced before it, and still wait.
    const isAfterPause = next.some((queued) => findDelivery(queued)?.backlog === "pause");
    const announced = isAfterPause ? storedDeliveries(plan.open, (it) => it.lane === key && it.arrived === true) : [];
    const line = group[0].channel.burst === Infinity ? group.slice(next.length) : [];
    plan.dispatches.push({ ...claim(state, key, next, { backlog, announced }, now), line });
    for (const { alert, shown, channel, remark } of next) {
      busy.add(slotOf(key, shown.kind));
      if (remark) plan.entries.push(entry(alert, now, { type: "note", channel: channel.name, reason: remark }));
    }
  }
}

/** What the next message carries: one delivery while there is room, and all as a digest when it is the minute's last. */
function nextMessage(lane: Lane, due: Queued[], backlog: boolean, now: number): Queued[] | Wait {
  if (now < (lane.blockedUntil ?? 0)) return { wait: ASKED_TO_WAIT, until: lane.blockedUntil! };
  const priority = priorityOf(due[0].shown.kind);
  const room = roomFor(lane, due[0].channel, priority);
  if (room <= 0) return { wait: AT_BURST_LIMIT, until: (lane.recent[0]?.at ?? now) + MINUTE };
  if (backlog) return due;
  if (room > 1 || priority === "notice") return due.slice(0, 1);

  const dues = due.map(({ dueAt }) => dueAt);
  const until = Math.min(Math.max(...dues) + GATHER, Math.min(...dues) + 5 * GATHER);
  const inBurst = Math.min(...dues) - (recentOf(lane, priority).at(-1) ?? -Infinity) < GATHER;
  return inBurst && now < until ? { wait: AT_BURST_LIMIT, until } : due;
}

function byUrgency({ shown: a }: Queued, { shown: b }: Queued): number {
  return mostUrgentFirst({ kind: a.kind, raisedAt: a.at }, { kind: b.kind, raisedAt: b.at }) || (a.id < b.id ? -1 : 1);
}
