import assert from "node:assert/strict";
import { isThisBoot, thisBoot } from "../../lib/base/machine.ts";

Deno.test("this boot is told from another, whether that was named by an id or by its time", () => {
  assert.ok(isThisBoot(thisBoot()));
  for (const other of [crypto.randomUUID(), "1700000000"]) assert.ok(!isThisBoot(other));
});
