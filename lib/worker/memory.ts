// Left alone, V8 lets garbage take up tens of megabytes before it collects any, and a worker can run all day.

const ALLOWED_GARBAGE = 3 << 20;

let inUse = 0;

/** Collects the garbage, if enough has gathered since the last time. */
export function collectGarbage(): void {
  const used = (): number => Deno.memoryUsage().heapUsed + Deno.memoryUsage().external;
  if (used() < inUse + ALLOWED_GARBAGE) return;
  // It is there under V8_FLAGS, and not in a worker that someone runs from the sources by hand.
  (globalThis as { gc?(): void }).gc?.();
  inUse = used();
}
