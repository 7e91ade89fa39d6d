import assert from "node:assert/strict";
import { lastInput } from "../../lib/platform/input.ts";
import { keyBetween } from "../../lib/platform/reads.ts";
import { typedBetween } from "../../lib/platform/multiplexers/tmux.ts";

const counts = (calls, bytes) => new Map([["7", { calls, bytes }]]);
const after = (...reads) => keyBetween(counts(40, 900), counts(40 + reads.length, 900 + reads.join("").length));

Deno.test("a short read is a key, even beside a focus report", () => {
  for (const reads of [["y"], ["\r"], ["\x1b"], ["é"], ["\x1b[I", "\r"], ["\x1b[B", "\x1b[B", "\r"]]) {
    assert.ok(after(...reads), JSON.stringify(reads));
  }
});

Deno.test("focus reports, mouse movements, replies to queries and empty reads are no key", () => {
  const sent = [[], [""], ["\x1b[O"], ["\x1b[O", "\x1b[I"], ["\x1b[<35;5;5M"], ["\x1b[12;1R"], ["\x1b[I", "\x1b[?62c"]];
  for (const reads of sent) assert.ok(!after(...reads), JSON.stringify(reads));
});

Deno.test("what a thread read before it was first counted is no key", () => {
  assert.ok(!keyBetween(new Map(), counts(1, 1)));
});

Deno.test("only a line that grows at the cursor shows typing", () => {
  const prompt = { row: 37, before: "❯ " };
  assert.ok(typedBetween(prompt, { row: 37, before: "❯ a" }));
  assert.ok(!typedBetween(prompt, prompt));
  assert.ok(!typedBetween(prompt, { row: 12, before: "❯ 1. Yes" }));
  assert.ok(!typedBetween({ row: 9, before: "working · 9s" }, { row: 9, before: "working · 10s" }));
  assert.ok(!typedBetween({ row: 9, before: "" }, { row: 9, before: "redrawn" }));
  assert.ok(!typedBetween(undefined, prompt) && !typedBetween(prompt, undefined));
});

Deno.test("there is no input for a process that is unknown or has ended", async () => {
  const child = new Deno.Command(Deno.execPath(), { args: ["--version"], stdout: "null" }).spawn();
  await child.status;
  assert.equal(await lastInput({ env: {} }, 0), undefined);
  assert.equal(await lastInput({ pid: child.pid, env: {} }, 0), undefined);
});
