import { linesOf } from "../../base/lines.ts";
import { date, timeOfDay } from "../../base/local_time.ts";
import { parseEntry, readHistory } from "../../store/history_reader.ts";
import { type Entry, historyFile } from "../../store/history.ts";
import { revive } from "../../store/spool.ts";
import { type Invocation, UsageError } from "../kit/command.ts";
import { plain, print, printJson, style } from "../kit/output.ts";
import { printWrapped } from "../kit/wrap.ts";
import { fate, headline, shortId } from "../kit/phrases.ts";

const POLL_MS = 200;

/** `beckon log`. */
export async function log({ flags, values: { lines = "20" }, locations: { state } }: Invocation): Promise<void> {
  if (!/^\d+$/.test(lines)) throw new UsageError(`-n needs a whole number, not "${lines}"`);
  revive(state);
  const show = flags.has("json") ? (entry: Entry): void => printJson(entry, 0) : printer();
  // Opened before the history is read, so that no entry falls between the two.
  const file = flags.has("follow") ? open(historyFile(state)) : undefined;
  file?.seekSync(0, Deno.SeekMode.End);
  const recent = readHistory(state).take(Number(lines)).toArray().reverse();
  recent.forEach(show);
  if (flags.has("follow")) {
    for await (const line of linesOf(ReadableStream.from(appended(historyFile(state), file)))) {
      const entry = parseEntry(line);
      if (entry) show(entry);
    }
  } else if (recent.length === 0 && Number(lines) > 0 && !flags.has("json")) print("Nothing has happened yet.");
}

/** Prints entries under a heading for each day. */
function printer(): (entry: Entry) => void {
  let day: string | undefined;
  return (entry) => {
    const { at, id = "", type, channel, summary } = entry;
    if (day !== date(at)) print(style.bold(day = date(at)));
    const words = type === "raised"
      ? style.bold(headline(entry)) + (summary ? plain(`: "${summary}"`) : "")
      : plain(channel ? `${channel}: ` : "") + fate(entry);
    printWrapped(words, `${timeOfDay(at)}  ${id && `${shortId(id)}  `}`);
  };
}

function open(path: string): Deno.FsFile | undefined {
  try {
    return Deno.openSync(path);
  } catch {
    // There is no history yet, or none since it was rotated.
    return undefined;
  }
}

/** What is appended to a file, for ever. A rotated file is read to its end before the new one. */
async function* appended(path: string, file: Deno.FsFile | undefined): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  for (const buffer = new Uint8Array(1 << 16);;) {
    const current = open(path);
    for (let count; (count = file?.readSync(buffer));) yield buffer.slice(0, count);
    if (current && current.statSync().ino !== file?.statSync().ino) {
      file?.close();
      file = current;
    } else {
      current?.close();
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }
}
