import { parseEntry, readHistory } from "../../store/history_reader.ts";
import { type Entry, historyFile } from "../../store/history.ts";
import { type Invocation, UsageError } from "../kit/command.ts";
import { plain, print, printJson, style } from "../kit/output.ts";
import { printWrapped } from "../kit/wrap.ts";
import { date, fate, headline, shortId, timeOfDay } from "../kit/phrases.ts";

const POLL_MS = 200;

/** `beckon log`. */
export async function log({ flags, values: { lines = "20" }, locations: { state } }: Invocation): Promise<void> {
  if (!/^\d+$/.test(lines)) throw new UsageError(`-n needs a whole number, not "${lines}"`);
  const show = flags.has("json") ? (entry: Entry): void => printJson(entry, 0) : printer();
  // Opened before the history is read, so that no entry falls between the two.
  const file = flags.has("follow") ? openAtEnd(historyFile(state)) : undefined;
  const recent = readHistory(state).take(Number(lines)).toArray().reverse();
  recent.forEach(show);
  if (flags.has("follow")) await follow(historyFile(state), file, show);
  else if (recent.length === 0 && Number(lines) > 0 && !flags.has("json")) print("Nothing has happened yet.");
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

function openAtEnd(path: string): Deno.FsFile | undefined {
  const file = open(path);
  file?.seekSync(0, Deno.SeekMode.End);
  return file;
}

/** Shows what is appended, for ever. A rotated file is read to its end before the new one. */
async function follow(path: string, file: Deno.FsFile | undefined, show: (entry: Entry) => void): Promise<never> {
  const buffer = new Uint8Array(1 << 16);
  const decoder = new TextDecoder();
  for (let partial = "";;) {
    const current = open(path);
    for (let count; (count = file?.readSync(buffer));) {
      const lines = (partial + decoder.decode(buffer.subarray(0, count), { stream: true })).split("\n");
      partial = lines.pop()!;
      for (const entry of lines.map(parseEntry)) if (entry) show(entry);
    }
    if (current && current.statSync().ino !== file?.statSync().ino) {
      file?.close();
      file = current;
    } else {
      current?.close();
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }
}
