import assert from "node:assert/strict";
import { scores } from "./labelled_sets.ts";

/** The share of samples that may go wrong. Those that the code was tuned to are held more tightly. */
const LIMITS = {
  unseen: { secrets: 0.05, harmless: 0.1, replies: 0.1 },
  tuned: { secrets: 0.02, harmless: 0.07, replies: 0.02 },
};

for (const [set, limits] of Object.entries(LIMITS)) {
  Deno.test(`redaction and summaries on the ${set} samples`, async (test) => {
    for (const [name, { count, share, misses }] of Object.entries(scores(set))) {
      await test.step(`${name}: the misses are within the limit of ${Math.round(limits[name] * 100)}%`, () => {
        assert.ok(count >= 100);
        assert.ok(share <= limits[name], JSON.stringify(misses, null, 2));
      });
    }
  });
}
