// None of these uses Intl, whose first use costs as much as a whole command.

/** The local date, as in "2030-05-17". */
export function date(at: number): string {
  return new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The local time of day, as in "16:20:05". */
export function timeOfDay(at: number): string {
  return new Date(at).toTimeString().slice(0, 8);
}

/** A local time, with its date unless that is today. */
export function clock(at: number): string {
  return date(at) === date(Date.now()) ? timeOfDay(at) : `${date(at)} ${timeOfDay(at)}`;
}
