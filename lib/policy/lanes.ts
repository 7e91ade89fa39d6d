// Turns the deliveries that are due into messages, one at a time on each channel and within its burst limit.
import { isNotice, isRequest } from "../model/kinds.ts";
import type { Lane, State } from "../store/state.ts";
import { claim, ensureLane } from "./claim.ts";
import { drop, postpone } from "./entries.ts";
import type { Plan, Queued, Wait } from "./plan.ts";
import { isBacklog } from "./queue.ts";

const MINUTE = 60_000;
/** A minute's last message waits this long for more to gather, and at most five times this long in all. */
const GATHER = 2000;
const AT_BURST_LIMIT = "the channel is at its burst limit";

/** The name of the lane that a delivery goes by. */
export function laneKey({ shown, channel, config }: Queued): string {
  return [channel.name, config.path ?? "", ...shown.origin.trials].join("\n");
}

/** Sends the next message on a free lane, or makes what is due there wait. Returns whether it has sent one. */
export function advanceLane(state: State, plan: Plan, key: string, due: Queued[], now: number): boolean {
  const lane = ensureLane(state, key);
  lane.recent = lane.recent.filter(({ at }) => at > now - MINUTE);
  const { alerts = [], notices = [] } = Object.groupBy(
    due.sort(byUrgency),
    ({ shown }) => isNotice(shown.kind) ? "notices" : "alerts",
  );
  if (notices.length > 0 && !hasRoomForNotice(lane, notices[0])) {
    for (const notice of notices.splice(0)) drop(plan, notice, "skipped", AT_BURST_LIMIT, now);
  }
  const backlog = alerts.some((queued) => isBacklog(queued, state));
  const next = now < (lane.blockedUntil ?? 0)
    ? { wait: "the service asked us to wait", until: lane.blockedUntil! }
    : alerts.length > 0
    ? nextAlerts(lane, alerts, backlog, now)
    : notices.slice(0, 1);
  if ("wait" in next) { for (const queued of [...alerts, ...notices]) postpone(plan, queued, next, now); }
  else if (next.length > 0) plan.dispatches.push(claim(state, key, next, backlog, now));
  return "length" in next && next.length > 0;
}

/** The alerts of the next message: one while there is room, and all as a digest when this is the minute's last. */
function nextAlerts(lane: Lane, alerts: Queued[], backlog: boolean, now: number): Queued[] | Wait {
  const recent = lane.recent.filter(({ notice }) => !notice).map(({ at }) => at);
  const room = alerts[0].channel.burst - recent.length;
  if (room <= 0) return { wait: AT_BURST_LIMIT, until: recent[-room] + MINUTE };
  if (backlog) return alerts;
  if (room > 1) return alerts.slice(0, 1);

  const dues = alerts.map(({ dueAt }) => dueAt);
  const until = Math.min(Math.max(...dues) + GATHER, Math.min(...dues) + 5 * GATHER);
  const inBurst = Math.min(...dues) - (recent.at(-1) ?? -Infinity) < GATHER;
  return inBurst && now < until ? { wait: AT_BURST_LIMIT, until } : alerts;
}

/** What holds an agent up goes first, and then the oldest. */
function byUrgency({ shown: a }: Queued, { shown: b }: Queued): number {
  return Number(isRequest(b.kind)) - Number(isRequest(a.kind)) || a.at - b.at || (a.id < b.id ? -1 : 1);
}

/** Notices have a burst limit of their own, so that they never hold up an alert. */
function hasRoomForNotice(lane: Lane, { channel: { burst, ceiling } }: Queued): boolean {
  const limit = ceiling === Infinity ? burst : Math.min(burst, ceiling - burst);
  return lane.recent.filter(({ notice }) => notice).length < limit;
}
