// A real worker keeps the state folder from growing without end.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { stop } from "../support/payloads.ts";
import { receiver, sandbox, until } from "../support/sandbox.ts";

const DAY = 86_400_000;

async function finishTurn(box) {
  await using server = receiver();
  box.configure({ channels: { webhook: { url: server.url } } });
  await box.hook("codex", stop("s"));
  await until("the alert", () => server.alerts().length);
  await box.settled();
}

Deno.test("a history of over 2 MB is rotated, and the file before it is dropped", async () => {
  await using box = sandbox();
  const note = (reason) => JSON.stringify({ at: Date.now(), type: "note", reason }) + "\n";
  const current = box.write(`${box.state}/history.jsonl`, note("older ".repeat(200)).repeat(2000));
  box.write(`${current}.1`, note("oldest"));
  await finishTurn(box);
  assert.ok(Deno.statSync(current).size < 10_000);
  const types = box.history().map(({ type }) => type);
  assert.deepEqual(types, [...Array(2000).fill("note"), "raised", "sent"]);
});

Deno.test("a worker deletes what killed processes and forgotten tasks left, and nothing that is in use", async () => {
  await using box = sandbox();
  function fileOfAge(path, age) {
    const time = new Date(Date.now() - age);
    Deno.utimeSync(box.write(`${box.state}/${path}`, "text"), time, time);
    return path;
  }
  const stale = ["state.json.1.tmp", "spool/1.json.1.tmp", "links/1", "tasks/1"].map((it) => fileOfAge(it, 8 * DAY));
  // A time ahead of the clock keeps these new, however long the worker takes.
  const fresh = ["state.json.2.tmp", "spool/2.json.2.tmp"].map((path) => fileOfAge(path, -DAY));
  const recent = ["links/2", "tasks/2"].map((path) => fileOfAge(path, DAY));
  await finishTurn(box);
  const left = [...stale, ...fresh, ...recent].filter((path) => existsSync(`${box.state}/${path}`));
  assert.deepEqual(left, [...fresh, ...recent]);
});
