import assert from "node:assert/strict";
import { ROOT } from "./sandbox.ts";

/** The lines of a recorded trace. */
export function trace(agent, name) {
  const text = Deno.readTextFileSync(`${ROOT}tests/fixtures/${agent}/${name}.jsonl`);
  return text.trim().split("\n").map((line) => JSON.parse(line));
}

/** Fails if an agent has a recorded trace that is not among `names`. */
export function assertCoversAll(agent, names) {
  const files = [...Deno.readDirSync(`${ROOT}tests/fixtures/${agent}`)].map(({ name }) => name);
  const recorded = files.filter((file) => file.endsWith(".jsonl")).map((file) => file.slice(0, -6));
  assert.deepEqual(names.toSorted(), recorded.sort());
}

/** Runs `[time, action]` pairs in order of time, and then lets every tier fall due. */
export function play(sim, timeline) {
  for (const [at, action] of timeline.toSorted(([a], [b]) => a - b)) {
    sim.until(at);
    action();
  }
  return sim.finish();
}

/** The tiers are at 1 s, 15 s and 5 min. These name how far an alert gets before the person is back. */
export const banner = (kind) => `${kind}: banner`;
export const phone = (kind) => `${kind}: banner phone`;
export const team = (kind) => `${kind}: banner phone team`;
