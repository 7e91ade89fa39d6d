import assert from "node:assert/strict";
import * as fc from "fast-check";
import { diffLines } from "../../install/diff.ts";

function patch(before, diff) {
  const result = [];
  let next = 0;
  for (const line of diff) {
    const [, start, length] = /^@@ -(\d+),(\d+)/.exec(line) ?? [];
    if (start) { while (next < start - Math.min(length, 1)) result.push(before[next++]); }
    else {
      if (line[0] !== "+") assert.equal(before[next++], line.slice(1));
      if (line[0] !== "-") result.push(line.slice(1));
    }
  }
  return [...result, ...before.slice(next)];
}

Deno.test("applying a diff to the first text gives the second", async () => {
  const lines = fc.array(fc.constantFrom("a", "a", "a", "b", "", "}"), { maxLength: 25, size: "max" });
  const text = (each) => each.map((line) => `${line}\n`).join("");
  await fc.assert(fc.property(lines, lines, (a, b) => assert.deepEqual(patch(a, diffLines(text(a), text(b))), b)), {
    seed: 5,
  });
});

Deno.test("a diff shows two lines around a change, and a missing last line break", () => {
  assert.deepEqual(diffLines("1\n2\n3\n4\n5", "1\n2\n3\n4\n5\n"), [
    "@@ -3,3 +3,3 @@",
    " 3",
    " 4",
    "-5",
    "\\ No newline at end of file",
    "+5",
  ]);
});
