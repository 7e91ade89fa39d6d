const UNITS: [RegExp, number][] = [
  [/^ms$/, 0.001],
  [/^s(ec(ond)?s?)?$/, 1],
  [/^m(in(ute)?s?)?$/, 60],
  [/^h(rs?|ours?)?$/, 3600],
  [/^d(ays?)?$/, 86_400],
];
const AMOUNT = /(\d+(?:\.\d+)?|\.\d+) *([a-z]+) */gy;

/** The seconds in a duration with units, such as "90s", "1h30m" or "2 hours". */
export function parseDuration(text: string): number | undefined {
  const typed = text.trim().toLowerCase();
  const parts = [...typed.matchAll(AMOUNT)];
  if (parts.length === 0 || parts.map(([part]) => part).join("") !== typed) return undefined;
  const seconds = parts.reduce(
    (sum, [, amount, unit]) => sum + Number(amount) * (UNITS.find(([name]) => name.test(unit))?.[1] ?? NaN),
    0,
  );
  return Number.isFinite(seconds) ? seconds : undefined;
}

/** The ends, in minutes after midnight, of a span such as "23:00-07:00" or "11pm to 7am". */
export function parseHours(text: string): { from: number; to: number } | undefined {
  const ends = text.toLowerCase().split(/[-–—~]|to/).map((end) => end.trim());
  // In "10-7am" the first end could be either.
  if (ends.length !== 2 || ends[0].endsWith("m") !== ends[1].endsWith("m")) return undefined;
  const [from, to] = ends.map(parseClock);
  return from === undefined || to === undefined || from === to ? undefined : { from, to };
}

/** The minutes after midnight of a time such as "15:00" or "3pm". */
export function parseClock(text: string): number | undefined {
  const [, hours, minutes = "0", half] = /^(\d\d?)(?:[:.]?([0-5]\d)(?::00)?)? ?([ap]m)?$/.exec(text) ?? [];
  if (hours === undefined || (half && Number(hours) > 12)) return undefined;
  const total = (half ? Number(hours) % 12 + (half === "pm" ? 12 : 0) : Number(hours)) * 60 + Number(minutes);
  return total <= 1440 ? total % 1440 : undefined;
}

/** A span of the day as the file writes it. */
export function formatHours({ from, to }: { from: number; to: number }): string {
  return [from, to].map((minutes) => new Date(minutes * 60_000).toISOString().slice(11, 16)).join("-");
}

/** A zone's minutes east of UTC at a time. `zone` is a value of `TZ`; without one, this process's zone counts. */
export function utcOffset(at: number, zone?: string): number {
  try {
    const timeZone = zone?.replace(/^:?(.*\/zoneinfo\/)?/, "");
    if (timeZone) {
      return minutesIn(new Date(at).toLocaleString("en", { timeZone, timeZoneName: "longOffset" }), /GMT(.*)/);
    }
  } catch {
    // A POSIX rule such as "JST-9", which counts westwards. Its summer time is left out.
    const rule = /^(?:[a-z]{3,}|<.*>)([-+]?\d[\d:]*)/i;
    if (rule.test(zone!)) return 0 - minutesIn(zone!, rule);
  }
  return 0 - new Date(at).getTimezoneOffset();
}

function minutesIn(text: string, offset: RegExp): number {
  const [hours, minutes = 0] = offset.exec(text)![1].split(":").map(Number);
  return hours * 60 + (hours < 0 ? -minutes : minutes);
}
