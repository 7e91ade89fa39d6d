import type { Payload } from "../agents/kit/values.ts";

const MAX_PAYLOAD = 64 << 20;
const [QUOTE, BACKSLASH, OPEN, CLOSE] = [0x22, 0x5c, 0x7b, 0x7d];

/**
 * Reads one JSON object from standard input. Returns as soon as its last brace has arrived, so an input that stays open
 * does not hold it. Returns undefined if the input is blank, and throws if it is anything else.
 *
 * The reads are synchronous, because an asynchronous one costs a quarter of the hook's time.
 */
export function readPayload(): Payload | undefined {
  let buffer = new Uint8Array(16 << 10);
  let length = 0;
  const findEnd = objectEndFinder();
  for (;;) {
    if (length > MAX_PAYLOAD) throw new RangeError("the payload is over 64 MB");
    if (length === buffer.length) {
      // The pages are not touched until they are read into, so one large step is cheaper than doubling.
      const larger = new Uint8Array(MAX_PAYLOAD + 1);
      larger.set(buffer);
      buffer = larger;
    }
    const count = Deno.stdin.readSync(buffer.subarray(length, length + (256 << 10)));
    length += count ?? 0;
    const end = count === null ? length : findEnd(buffer.subarray(0, length));
    if (end === undefined || end > MAX_PAYLOAD) continue;
    const text = new TextDecoder().decode(buffer.subarray(0, end));
    return text.trim() ? parsePayload(text) : undefined;
  }
}

/** Returns a function that is given the input so far, again and again, and looks at each byte once. */
function objectEndFinder(): (bytes: Uint8Array) => number | undefined {
  let position = 0;
  let depth = 0;
  let inString = false;
  return (bytes) => {
    while (position < bytes.length) {
      if (inString) {
        const quote = bytes.indexOf(QUOTE, position);
        position = quote < 0 ? bytes.length : quote + 1;
        let slashes = 0;
        while (bytes[quote - 1 - slashes] === BACKSLASH) slashes++;
        inString = quote < 0 || slashes % 2 === 1;
        continue;
      }
      const byte = bytes[position++];
      if (byte === QUOTE) inString = true;
      else if (byte === OPEN) depth++;
      else if (byte === CLOSE && --depth === 0) return position;
    }
  };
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
