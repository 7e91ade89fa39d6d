import assert from "node:assert/strict";
import { alert, AWKWARD, channel } from "../channels/support/messages.ts";
import { ran, request } from "../support/payloads.ts";
import { sandbox, until } from "../support/sandbox.ts";
import { ntfy } from "./rig/ntfy.ts";

Deno.test("ntfy: an approval is published, and cleared when it is answered", async () => {
  await using server = await ntfy();
  await using box = sandbox({ channels: { ntfy: { server: server.url, topic: "alerts", delay: 0 } } });
  await box.hook("codex", request("s1"));
  const [sent] = await until(
    "the message",
    async () => (await server.messages("alerts")).length && server.events("alerts"),
  );
  assert.partialDeepStrictEqual(sent, { title: "Codex · Approval needed 🔔", priority: 4 });
  assert.equal(sent.message, "[shop] Run the tests · Bash");

  await box.hook("codex", ran("s1"));
  await box.settled();
  const events = (await server.events("alerts")).map(({ event, sequence_id }) => [event, sequence_id]);
  assert.deepEqual(events, [["message", sent.sequence_id], ["message_clear", sent.sequence_id]]);
  assert.ok(box.history().some(({ type }) => type === "withdrawn"));
});

Deno.test("ntfy: text that looks like markup arrives literally, and text past the limit still arrives as a message", async () => {
  await using server = await ntfy();
  const entry = { type: "ntfy", server: server.url, topic: "alerts" };
  await channel(entry).send(alert({ summary: AWKWARD }));
  const long = channel(entry, { events: { approval: { message: "{{summary}}".repeat(100) } } });
  for (const unit of ["汉", "👨‍👩‍👧‍👦", '"\\']) await long.send(alert({ summary: unit.repeat(100) }));
  const [first, ...others] = (await server.messages("alerts")).map(({ message }) => message);
  assert.equal(first, `[shop] ${AWKWARD}`);
  assert.deepEqual(others.map((text) => text.at(-1)), ["…", "…", "…"]);
});

Deno.test("ntfy: a token and a password both publish and clear, and a wrong one is a credential fault", async () => {
  const password = "pass wörd";
  await using server = await ntfy({ login: { user: "me", password } });
  const as = (login) => channel({ type: "ntfy", server: server.url, topic: "alerts", ...login });
  for (const it of [as({ token: server.token }), as({ username: "me", password })]) {
    assert.equal((await it.takeBack((await it.send()).receipt)).status, "sent");
  }
  assert.deepEqual(await as({ token: `tk_${"x".repeat(29)}` }).send(), {
    status: "failed",
    fault: "credential",
    reason: "HTTP 401: unauthorized",
  });
  assert.deepEqual(await as({}).send(), { status: "failed", fault: "credential", reason: "HTTP 403: forbidden" });
  assert.equal((await server.messages("alerts")).length, 2);
});

Deno.test("ntfy: a take-back counts against the day's quota, and a spent quota is named and not retried", async () => {
  await using server = await ntfy({ dailyLimit: 2 });
  const it = channel({ type: "ntfy", server: server.url, topic: "alerts" });
  assert.equal((await it.takeBack((await it.send()).receipt)).status, "sent");
  const { fault, reason, retryAfter } = await it.send();
  assert.deepEqual([fault, retryAfter], ["quota", undefined], reason);
  assert.match(reason, /daily message quota/);
});
