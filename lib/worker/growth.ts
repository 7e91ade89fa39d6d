// A process keeps the memory that a burst of work took. All that matters is on the disk, so a new one can take over.
import type { Plan } from "../policy/world.ts";

const MB = 1 << 20;
/** A worker under this size is left alone, and so is one that has grown by less than `GROWTH`. */
const SMALL = 60 * MB;
const GROWTH = 4 * MB;
/** A hand-over is worth it, and cannot make a delivery late, only before a wait of this length. */
const LONG_WAIT = 10_000;

/** Returns a function that tells a resting worker whether to hand over. */
export function growthWatch(): (plan: Plan) => boolean {
  let base: number | undefined;
  // By this time a worker has read the state and decided once, which its successor would have to do as well.
  setTimeout(() => base = Deno.memoryUsage().rss);
  return ({ queued }) => {
    const soon = queued.some(({ dueAt, hold }) => dueAt < Date.now() + LONG_WAIT && !hold);
    // Only this process knows the last good configuration.
    const broken = queued.some(({ config }) => config.problems.some(({ scope }) => scope === "file"));
    return queued.length > 0 && !soon && !broken &&
      Deno.memoryUsage().rss > Math.max(SMALL, (base ?? Infinity) + GROWTH);
  };
}
