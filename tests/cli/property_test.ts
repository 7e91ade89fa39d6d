import assert from "node:assert/strict";
import { sandbox } from "../support/sandbox.ts";

Deno.test("no generated configuration crashes a command, or is damaged by an import", async () => {
  await using box = sandbox();
  // The dry run keeps `test` from sending to whatever address was generated.
  const { code, stderr } = await box.script("tests/cli/generated_configs.ts", ["6", "300"], {
    env: { BECKON_DRY_RUN: "1" },
  });
  assert.equal(code, 0, stderr);
  assert.ok(Number(stderr) > 30, `Only ${stderr} of them had a usable channel`);
});
