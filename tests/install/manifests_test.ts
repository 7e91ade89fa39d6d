import assert from "node:assert/strict";
import { MANIFESTS } from "../../install/agents.ts";
import { ROOT } from "../support/sandbox.ts";

Deno.test("the committed plugin manifests are those that the table of hooks gives", () => {
  for (const [path, content] of Object.entries(MANIFESTS)) {
    const committed = JSON.parse(Deno.readTextFileSync(ROOT + path));
    assert.deepEqual(committed, JSON.parse(JSON.stringify(content)), `Run scripts/manifests.ts: ${path} is stale`);
  }
});
