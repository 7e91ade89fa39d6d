import * as z from "zod/mini";
import { readIfThere } from "../base/files.ts";
import { decode, type Format } from "../base/format.ts";
import type { Kind } from "../model/kinds.ts";
import type { Fault } from "../model/outcome.ts";
import { historyFile } from "./history.ts";

const text = z.optional(z.string());
/** What can become of a delivery. The first two are not final, and one `in_doubt` may or may not have arrived. */
const FATES = ["postponed", "retrying", "sent", "failed", "in_doubt", "cancelled", "skipped", "withdrawn"] as const;

export const ENTRY = z.object({
  /** Wall-clock milliseconds. */
  at: z.number(),
  /** `raised` opens an alert and `ended` closes it. `note` is about Beckon itself. */
  type: z.enum(["raised", "ended", "note", ...FATES]),
  /** The alert's id. */
  id: text,
  agent: text,
  session: text,
  kind: text as z.ZodMiniOptional<z.ZodMiniType<Kind>>,
  /** On `raised`: the name of the project. */
  project: text,
  /** On `raised`. */
  summary: text,
  channel: text,
  /** In plain words, such as "you answered after 4 s". */
  reason: text,
  /** On `sent`: it was only handed over, and this is why nobody can tell whether it was shown. */
  unconfirmed: text,
  fault: text as z.ZodMiniOptional<z.ZodMiniType<Fault>>,
});

/** Each line has its own version, which version 1 leaves out. */
const HISTORY_FORMAT: Format<z.infer<typeof ENTRY>> = { schema: ENTRY, migrations: [] };

/** Yields the entries newest first. Only lines that contain `mention` are parsed, and only as many as are taken. */
export function* readHistory(stateFolder: string, mention = ""): Generator<z.infer<typeof ENTRY>> {
  for (const path of [historyFile(stateFolder), `${historyFile(stateFolder)}.1`]) {
    for (const line of (readIfThere(path) ?? "").split("\n").reverse()) {
      const entry = line && line.includes(mention) && parseEntry(line);
      if (entry) yield entry;
    }
  }
}

/** Parses one line of the history. A damaged one, or one from a later Beckon, gives nothing. */
export function parseEntry(line: string): z.infer<typeof ENTRY> | undefined {
  return decode(HISTORY_FORMAT, line).value;
}
