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
    for (const line of linesWith(bytes.subarray(skip), needles).reverse()) yield object(line);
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

/**
 * Returns a function that gives the records with one of `needles` that a JSON Lines file has gained since the last
 * call, oldest first. The first call, and one that has fallen far behind, reads only the file's last megabyte.
 */
export function newRecords(path: string, needles: string[]): () => Payload[] {
  let [position, knownSize] = [0, 0];
  return () => {
    const size = sizeOf(path);
    using file = size === knownSize ? undefined : open(path);
    if (!file) return [];
    const start = Math.max(size < position ? 0 : position, size - (1 << 20));
    const bytes = readAt(file, start, size - start);
    // A line that is still being written is read again next time.
    const whole = bytes.subarray(0, bytes.lastIndexOf(10) + 1);
    [position, knownSize] = [start + whole.length, size];
    return linesWith(whole, needles).map(object);
  };
}

/** A file's size, or -1 if it cannot be read. */
export function sizeOf(path: string | undefined): number {
  try {
    return Deno.statSync(path!).size;
  } catch {
    return -1;
  }
}

/** What is in one of an agent's folders. Nothing, if the agent has not made it yet. */
export function pathsIn(folder: string): string[] {
  try {
    return [...Deno.readDirSync(folder)].map(({ name }) => `${folder}/${name}`);
  } catch {
    return [];
  }
}

const answers = new Map<string, { size: number; answer: unknown }>();

/** Answers a question about a file that only grows, and reads again only when it has. */
export function remembered<T>(path: string, question: string, read: () => T): T {
  const key = `${path}\n${question}`;
  const size = sizeOf(path);
  if (answers.size > 10_000) answers.clear();
  if (answers.get(key)?.size !== size) answers.set(key, { size, answer: read() });
  return answers.get(key)!.answer as T;
}

function linesWith(bytes: Uint8Array, needles: string[]): string[] {
  return new TextDecoder().decode(bytes).split("\n").filter((line) => needles.some((needle) => line.includes(needle)));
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
