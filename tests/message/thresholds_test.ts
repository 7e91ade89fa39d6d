import assert from "node:assert/strict";
import { scores } from "./labelled_sets.ts";

/** The share of samples that may go wrong. Those that the code was tuned to are held more tightly. */
const LIMITS = {
  unseen: { secrets: 0.05, harmless: 0.1, replies: 0.1 },
  tuned: { secrets: 0.02, harmless: 0.04, replies: 0.02 },
};

for (const [set, limits] of Object.entries(LIMITS)) {
  Deno.test(`few secrets get out, few harmless lines lose a word, and few summaries miss the result (${set})`, () => {
    for (const [name, { count, share, misses }] of Object.entries(scores(set))) {
      assert.ok(count >= 100, name);
      assert.ok(share <= limits[name], `${name}: ${JSON.stringify(misses, null, 2)}`);
    }
  });
}
