import { object, type Payload } from "./values.ts";

const CHUNK = 64 << 10;

/**
 * Yields the records of a JSON Lines file that contain one of `needles`, newest first, reading at most `limit` bytes
 * from its end. Yields nothing if the file cannot be read.
 */
export function* recordsFromEnd(path: string | undefined, needles: string[], limit = CHUNK): Generator<Payload> {
  using file = open(path);
  if (!file) return;
  const size = file.seekSync(0, Deno.SeekMode.End);
  const floor = Math.max(0, size - limit);
  // `end` is always just after a line, and the window doubles until it holds a whole one.
  for (let end = size, window = CHUNK; end > floor;) {
    const start = Math.max(floor, end - window);
    const bytes = readAt(file, start, end - start);
    const skip = start === 0 ? 0 : bytes.indexOf(10) + 1 || bytes.length;
    if (skip === bytes.length && start > floor) {
      window *= 2;
      continue;
    }
    for (const line of new TextDecoder().decode(bytes.subarray(skip)).split("\n").reverse()) {
      if (needles.some((needle) => line.includes(needle))) yield object(line);
    }
    end = start === floor ? floor : start + skip;
  }
}

/** The first record of a JSON Lines file, or undefined if the file cannot be read. */
export function firstRecord(path: string | undefined): Payload | undefined {
  using file = open(path);
  if (!file) return undefined;
  const bytes = readAt(file, 0, 4 * CHUNK);
  return object(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(10) + 1 || bytes.length)));
}

function open(path: string | undefined): Deno.FsFile | undefined {
  try {
    // Opening a pipe would block.
    return path && Deno.statSync(path).isFile ? Deno.openSync(path) : undefined;
  } catch {
    return undefined;
  }
}

function readAt(file: Deno.FsFile, position: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  file.seekSync(position, Deno.SeekMode.Start);
  return bytes.subarray(0, file.readSync(bytes) ?? 0);
}
