import assert from "node:assert/strict";
import { scores } from "./labelled_sets.ts";

/** The share of samples that may go wrong. Those that the code was tuned to are held more tightly. */
const LIMITS = {
  unseen: { secrets: 0.05, harmless: 0.1, replies: 0.1 },
  tuned: { secrets: 0.02, harmless: 0.04, replies: 0.02 },
};

/** Where the code is known to miss a limit, and by exactly how many samples. Delete an entry once the limit is met. */
const SHORTFALLS = { unseen: { secrets: 18 } };

for (const [set, limits] of Object.entries(LIMITS)) {
  Deno.test(`redaction and summaries on the ${set} samples`, async (test) => {
    for (const [name, { count, share, misses }] of Object.entries(scores(set))) {
      const shortfall = SHORTFALLS[set]?.[name];
      const claim = shortfall ? `${shortfall} of ${count} go wrong, which is OVER` : "the misses are within";
      await test.step(`${name}: ${claim} the limit of ${limits[name] * 100}%`, () => {
        const report = JSON.stringify(misses, null, 2);
        assert.ok(count >= 100);
        assert.equal(share <= limits[name], !shortfall, report);
        if (shortfall) assert.equal(misses.length, shortfall, report);
      });
    }
  });
}
