import assert from "node:assert/strict";
import { CHECKOUT, DENO, windows } from "./rig/windows.ts";

// No Windows executable can be compiled without a download, so Deno and the bundle stand in for it.
Deno.test("the check that the workflows run on each system passes on Windows", async () => {
  await using machine = await windows();
  const bundling = `await (await import("file:///C:/checkout/install/compile.ts")).bundle("C:/bundle")`;
  await machine.must([DENO, "eval", bundling], { cwd: CHECKOUT });
  const beckon = [DENO, "run", "-A", "--no-config", "C:\\bundle\\main.js"];
  const check = [DENO, "test", "-A", "--no-check", "tests/release/check.ts", "--", ...beckon];
  assert.match(await machine.must(check, { cwd: CHECKOUT }), /1 passed/);
});
