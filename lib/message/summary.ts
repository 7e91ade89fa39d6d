// What an alert is about, in one line.
import { printable } from "../base/text.ts";
import { utcOffset } from "../base/time.ts";
import type { Item } from "../model/message.ts";
import { clean, dotted } from "./labels.ts";
import type { Phrases } from "./locales.ts";

/** More files than this are counted. */
const FILES_NAMED = 3;

/** The agent's words, which were redacted before they were stored, or else the locale's. */
export function summaryOf(item: Item, phrases: Phrases, timeZone?: string): string {
  const { kind, subject, failure, resetsAt, runs, files = [] } = item;
  const given = printable(item.summary ?? "").trim();
  const unnamed = files.length > FILES_NAMED ? ` ${phrases.more(files.length - FILES_NAMED)}` : "";
  return dotted(
    runs ? phrases.runs(runs.finished, runs.failed) : failure
      // An agent's own words for a limit are long, and would give the time twice.
      ? (!resetsAt && given) || phrases.failures[failure]
      : given || (subject ? phrases.subjects[subject] : phrases.summaries[kind]),
    resetsAt && phrases.resets(timeIn(timeZone, resetsAt)),
    files.slice(0, FILES_NAMED).map(clean).join(", ") + unnamed,
  );
}

/** A time as the session's clock shows it, with its date unless that is today. The worker's zone may be another. */
function timeIn(timeZone: string | undefined, at: number): string {
  const [today, [day, time]] = [Date.now(), at].map((moment) =>
    new Date(moment + utcOffset(moment, timeZone) * 60_000).toISOString().slice(0, 16).split("T")
  );
  return day === today[0] ? time : `${day} ${time}`;
}
