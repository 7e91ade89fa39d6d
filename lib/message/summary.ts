// What an alert is about, in one line.
import { clock } from "../base/local_time.ts";
import { printable } from "../base/text.ts";
import type { Item } from "../model/message.ts";
import { clean, dotted } from "./labels.ts";
import type { Phrases } from "./locales.ts";

/** More files than this are counted. */
const FILES_NAMED = 3;

/** The agent's words, which were redacted before they were stored, or else the locale's. */
export function summaryOf(item: Item, phrases: Phrases): string {
  const { kind, subject, failure, resetsAt, runs, files = [] } = item;
  const given = printable(item.summary ?? "").trim();
  const unnamed = files.length > FILES_NAMED ? ` ${phrases.more(files.length - FILES_NAMED)}` : "";
  return dotted(
    runs ? phrases.runs(runs.finished, runs.failed) : failure
      // An agent's own words for a limit are an advertisement, and give the time in no known zone.
      ? (!resetsAt && given) || phrases.failures[failure]
      : given || (subject ? phrases.subjects[subject] : phrases.summaries[kind]),
    resetsAt && phrases.resets(clock(resetsAt).slice(0, -3)),
    files.slice(0, FILES_NAMED).map(clean).join(", ") + unnamed,
  );
}
