// Left alone, V8 lets garbage take up tens of megabytes before it collects any, and a worker can run all day.

/** A collection takes some 15 ms, so a worker that has something to do sooner than `LONG_REST` allows more garbage. */
const ALLOWED_GARBAGE = { resting: 2 << 20, busy: 5 << 20 };
const LONG_REST = 500;

let inUse = 0;

/** Collects the garbage before a sleep of some milliseconds, if enough has gathered since the last time. */
export function collectGarbage(sleep: number): void {
  const used = (): number => {
    const { heapUsed, external } = Deno.memoryUsage();
    return heapUsed + external;
  };
  if (used() < inUse + ALLOWED_GARBAGE[sleep >= LONG_REST ? "resting" : "busy"]) return;
  // It is there under V8_FLAGS, and not in a worker that someone runs from the sources by hand.
  (globalThis as { gc?(): void }).gc?.();
  inUse = used();
}
