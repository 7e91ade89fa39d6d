// Follows whether the person is watching an alert's session, and whether they have read it.
import type { Config } from "../model/config.ts";
import { isRequest } from "../model/kinds.ts";
import type { Attention } from "../model/place.ts";
import type { Alert } from "./alerts.ts";
import { PENDING } from "./inputs.ts";
import { lastEndOf } from "./turns.ts";

/** Where the person's attention was at a time. */
export type Look = Attention & { at: number };

/** How long they must watch before they have read it. */
const READING_TIME = 2000;
/** The time of the last input may be rounded down by this much. */
const INPUT_ROUNDING = 1500;
/** Two looks this close together show one movement. A Mac's idle time, for one, can be three seconds old. */
const JUST_NOW = 5000;

/** Whether the session's own pane is in front, and the person has given input lately. */
export function isWatching(look: Look, config: Config): boolean {
  return look.front === "yes" && isAround(look, config);
}

/** Whether the person has given input lately, wherever that was. */
export function isAround(look: Look | typeof PENDING | undefined, { watching }: Config): boolean {
  return !!look && look !== PENDING && !look.locked && look.at - (look.activeAt ?? -Infinity) < watching * 1000;
}

/** Whether it can be seen that the person reads an alert: its session is on a screen whose front is known. */
export function canBeRead({ primary }: Alert, look: Look | typeof PENDING | undefined): boolean {
  if (isRequest(primary.kind) || !look || look === PENDING) return false;
  return look.front !== "unknown" && look.activeAt !== undefined;
}

/** Stores what one look shows. The result of a turn that the person has read, and then left, is over. */
export function noteAttention(alert: Alert, look: Look, config: Config): void {
  const [first] = alert.raises;
  const { at, front, locked, activeAt = -Infinity } = look;
  if (isWatching(look, config)) {
    if (at - (first.watchedAt ?? -Infinity) > JUST_NOW) first.watchedSince = undefined;
    first.watchedSince ??= at;
    first.watchedAt = at;
    first.read ||= at - first.watchedSince >= READING_TIME;
  } else first.watchedSince = undefined;
  if (locked) first.inFrontAt = undefined;
  else if (front === "yes") first.inFrontAt = at;

  const { inFrontAt = -Infinity, watchedAt = -Infinity } = first;
  // With no input at that moment, it was a program that changed the window, or a connection that dropped.
  const hasMovedOn = front === "no" && at - inFrontAt <= JUST_NOW && activeAt >= inFrontAt - INPUT_ROUNDING;
  const closedAt = lastEndOf(alert.session);
  const hasClosedIt = closedAt > first.at + READING_TIME && Math.abs(closedAt - watchedAt) <= JUST_NOW;
  if (first.read && (hasMovedOn || hasClosedIt) && !isRequest(alert.primary.kind)) {
    alert.end = first.ruled = { cause: "read", at };
  }
}

/** Whether a key came before the person can have read a turn's result, as when they were typing as the turn ended. */
export function isBeforeReading({ raises: [first], primary }: Alert, keyAt: number, config: Config): boolean {
  if (isRequest(primary.kind) || config.watching === 0 || first.read) return false;
  return first.watchedSince !== undefined || keyAt - first.at < READING_TIME;
}
