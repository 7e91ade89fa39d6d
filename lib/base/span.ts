/** What follows the count of each unit, in English. */
export const UNITS = { s: " s", min: " min", h: " h", d: " d" };

/** A length of time in its two largest units, such as "4 min 20 s". */
export function span(seconds: number, { s, min, h, d } = UNITS): string {
  if (seconds < 59.5) return Math.max(0, Number(seconds.toFixed(seconds < 10 ? 1 : 0))) + s;
  const whole = Math.round(seconds);
  const parts = [[whole / 86_400, d], [whole / 3600 % 24, h], [whole / 60 % 60, min], [whole % 60, s]] as const;
  return parts.slice(parts.findIndex(([count]) => count >= 1)).slice(0, 2).filter(([count]) => count >= 1)
    .map(([count, unit]) => Math.floor(count) + unit).join(" ");
}
