// Follows whether the person is watching an alert's session, and whether they have read it.
import type { Config } from "../model/config.ts";
import { isRequest } from "../model/kinds.ts";
import type { Attention } from "../model/place.ts";
import type { Alert } from "./alerts.ts";
import { PENDING } from "./inputs.ts";

/** Where the person's attention was at a time. */
export type Look = Attention & { at: number };

/** How long they must watch before they have read it. */
const READING_TIME = 2000;
/** The time of the last input may be rounded down by this much. */
const INPUT_ROUNDING = 1500;
/** Nothing is known of what happened between two looks that are further apart than this. */
const LONGEST_GAP = 10_000;

/** Whether the session's own pane is in front, and the person has given input lately. */
export function isWatching({ front, activeAt = -Infinity, locked, at }: Look, config: Config): boolean {
  return front === "yes" && !locked && at - activeAt < config.watching * 1000;
}

/** Whether it can be seen that the person reads an alert: its session is on a screen whose front is known. */
export function canBeRead({ primary }: Alert, look: Look | typeof PENDING | undefined): boolean {
  if (isRequest(primary.kind) || !look || look === PENDING) return false;
  return look.front !== "unknown" && look.activeAt !== undefined;
}

/** Stores what one look shows. It ends the end of a turn that the person has read and then moved away from. */
export function noteAttention(alert: Alert, look: Look, config: Config): void {
  const [first] = alert.raises;
  const { at, front, locked, activeAt = -Infinity } = look;
  const lastInFront = at - (first.inFrontAt ?? -Infinity) < LONGEST_GAP ? first.inFrontAt : undefined;
  first.inFrontAt = front === "yes" && !locked ? at : undefined;
  if (isWatching(look, config)) {
    first.watchedAt = at;
    first.watchedSince = (lastInFront && first.watchedSince) ?? at;
    first.read ||= at - first.watchedSince >= READING_TIME;
  } else first.watchedSince = undefined;

  // With no input at that moment, it was a program that changed the window, or a connection that dropped.
  const hasMovedOn = front === "no" && !locked && activeAt >= (lastInFront ?? Infinity) - INPUT_ROUNDING;
  if (first.read && hasMovedOn && !isRequest(alert.primary.kind)) alert.end = first.ruled = { cause: "read", at };
}
