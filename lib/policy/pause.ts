import type { Config } from "../model/config.ts";

/** A time in which nothing is sent. */
export interface Pause {
  cause: "mute" | "quiet_hours";
  reason: string;
  until: number;
}

/** The mute or the quiet hours that hold at `now`, if any. */
export function pauseAt(now: number, mutedUntil: number, { quietHours }: Config): Pause | undefined {
  if (now < mutedUntil) return { cause: "mute", reason: "muted", until: mutedUntil };
  if (!quietHours) return undefined;
  const { from, to } = quietHours;
  const time = new Date(now);
  const minute = time.getHours() * 60 + time.getMinutes();
  if (from <= to ? minute < from || minute >= to : minute < from && minute >= to) return undefined;
  return { cause: "quiet_hours", reason: "quiet hours", until: time.setHours(minute >= to ? 24 : 0, to, 0, 0) };
}
