// A channel's `burst` holds for each of three classes of message, so that a lesser one never holds up a greater.
import type { ChannelConfig } from "../model/config.ts";
import { isNotice, isRequest, type Kind } from "../model/kinds.ts";
import type { Lane } from "../store/state.ts";

export const MINUTE = 60_000;

/** From the greatest to the least. */
export const PRIORITIES = ["urgent", "ordinary", "notice"] as const;
export type Priority = typeof PRIORITIES[number];

export function priorityOf(kind: Kind): Priority {
  return isNotice(kind) ? "notice" : isRequest(kind) || kind === "failed" ? "urgent" : "ordinary";
}

/** The times of a lane's messages of one class in the last minute. */
export function recentOf({ recent }: Lane, priority: Priority): number[] {
  return recent.filter(({ notice, urgent }) => priority === (notice ? "notice" : urgent ? "urgent" : "ordinary"))
    .map(({ at }) => at);
}

/** How many more messages of a class may go now. */
export function roomFor(lane: Lane, { burst, ceiling }: ChannelConfig, priority: Priority): number {
  // Of the service's own ceiling, each greater class keeps what it may still need, up to a third.
  const unused = (greater: Priority): number =>
    Math.max(0, Math.min(burst, Math.floor(ceiling / 3)) - recentOf(lane, greater).length);
  const reserved = PRIORITIES.slice(0, PRIORITIES.indexOf(priority)).reduce((sum, it) => sum + unused(it), 0);
  const underCeiling = ceiling === Infinity ? Infinity : ceiling - lane.recent.length - reserved;
  return Math.min(burst - recentOf(lane, priority).length, underCeiling);
}

/** Counts a message against a lane's limits. */
export function spend(lane: Lane, { burst }: ChannelConfig, priority: Priority, now: number): void {
  if (burst !== Infinity) lane.recent.push({ at: now, notice: priority === "notice", urgent: priority === "urgent" });
}

/** Takes back the count of a message that did not arrive. */
export function refund(lane: Lane, claimedAt: number): void {
  const index = lane.recent.findLastIndex(({ at }) => at === claimedAt);
  if (index >= 0) lane.recent.splice(index, 1);
}

/** A lane has one message in flight in each of two slots, so that a send that hangs holds up nothing urgent. */
export function slotOf(lane: string, kind: Kind): string {
  return priorityOf(kind) === "urgent" ? `${lane}\n!` : lane;
}
