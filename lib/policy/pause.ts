import { utcOffset } from "../base/time.ts";
import type { Config } from "../model/config.ts";
import { MINUTE } from "./budget.ts";

const MINUTES_A_DAY = 24 * 60;

/** A time in which nothing is sent. */
export interface Pause {
  cause: "mute" | "quiet_hours";
  reason: string;
  until: number;
}

/** The mute or the quiet hours that hold at `now`, if any. `timeZone` is a session's own `TZ`. */
export function pauseAt(now: number, mutedUntil: number, { quietHours }: Config, timeZone?: string): Pause | undefined {
  if (now < mutedUntil) return { cause: "mute", reason: "muted", until: mutedUntil };
  if (!quietHours) return undefined;
  const { from, to } = quietHours;
  const offset = utcOffset(now, timeZone);
  const minute = (Math.floor(now / MINUTE) + offset) % MINUTES_A_DAY;
  if (from <= to ? minute < from || minute >= to : minute < from && minute >= to) return undefined;
  const end = (Math.floor(now / MINUTE) + (to - minute + MINUTES_A_DAY) % MINUTES_A_DAY) * MINUTE;
  // The clocks may change before the end.
  const until = end - (utcOffset(end, timeZone) - offset) * MINUTE;
  return { cause: "quiet_hours", reason: "quiet hours", until: until > now ? until : end };
}
