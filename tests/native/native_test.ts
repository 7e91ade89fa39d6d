import assert from "node:assert/strict";
import { sandbox } from "../support/sandbox.ts";

Deno.test("a malformed native call is refused with the field's name, before anything native runs", async () => {
  await using box = sandbox();
  const { code, stdout, stderr } = await box.beckon(["native"], { input: '{"call":"hide","tag":""}' });
  assert.deepEqual([code, stdout, stderr], [1, "", "beckon: Cannot read the call: tag: must not be empty\n"]);
});
