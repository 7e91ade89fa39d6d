import type { Payload } from "../agents/adapter.ts";

const MAX_PAYLOAD = 64 << 20;
const WHITESPACE = [0x20, 0x0a, 0x0d, 0x09];

/**
 * Reads one JSON object from standard input. Returns as soon as a whole one has arrived, so an input that stays open
 * does not hold it. Returns undefined if the input is empty, and throws if it is anything else.
 *
 * The reads are synchronous, because an asynchronous one costs a quarter of the hook's time.
 */
export function readPayload(): Payload | undefined {
  let buffer = new Uint8Array(16 << 10);
  let length = 0;
  // Parsing is tried only where the input pauses on a "}", and failures have a budget, so that reading stays linear.
  let wasted = 0;
  for (;;) {
    if (length === buffer.length) {
      if (length > MAX_PAYLOAD) throw new RangeError("the payload is over 64 MB");
      const larger = new Uint8Array(length < 1 << 20 ? 1 << 20 : MAX_PAYLOAD + 1);
      larger.set(buffer);
      buffer = larger;
    }
    // Deno allocates as much as it is offered.
    const count = Deno.stdin.readSync(buffer.subarray(length, length + (256 << 10)));
    length += count ?? 0;
    let end = length;
    while (end > 0 && WHITESPACE.includes(buffer[end - 1])) end--;
    if (count === null) return end ? parsePayload(new TextDecoder().decode(buffer.subarray(0, end))) : undefined;
    const midStream = count % 4096 === 0 && wasted > length;
    if (buffer[end - 1] !== 0x7d || midStream) continue;
    try {
      return parsePayload(new TextDecoder().decode(buffer.subarray(0, end)));
    } catch {
      wasted += length;
    }
  }
}

/** Parses a payload. The error never quotes it. */
export function parsePayload(text: string): Payload {
  try {
    const value = JSON.parse(text);
    if (typeof value === "object" && value !== null && !Array.isArray(value)) return value;
  } catch {
    // Reported below, without the excerpt that the parser's message holds.
  }
  throw new SyntaxError("the payload is not a JSON object");
}
