import assert from "node:assert/strict";
import { receiver } from "../support/sandbox.ts";
import { channel } from "./support/messages.ts";
import { KEY, SERVICES } from "./support/services.ts";

/** The request that takes a delivery back, which the service has accepted. */
async function takeBack(type, settings = {}, cause = "answered", rest = {}) {
  await using server = receiver((request) => SERVICES[type].serve(request));
  const it = channel({ type, ...SERVICES[type].settings(server.url), ...settings }, rest);
  const { receipt } = await it.send();
  assert.ok(!JSON.stringify(receipt).includes(KEY));
  assert.equal((await it.takeBack(receipt, cause)).status, "sent");
  const [first, second] = server.requests;
  return { ...second, first, path: second.url.pathname + second.url.search };
}

Deno.test("ntfy clears, and Bark deletes, the message that was sent", async () => {
  const ntfy = await takeBack("ntfy");
  assert.deepEqual([ntfy.method, ntfy.path], ["PUT", `/alerts/${ntfy.first.json.sequence_id}/clear`]);
  const bark = await takeBack("bark");
  assert.deepEqual(bark.json, { device_key: KEY, id: bark.first.json.id, delete: "1" });
});

Deno.test("an ntfy server too old to clear gives no receipt", async () => {
  await using server = receiver(() => Response.json({ id: "n1", event: "message" }));
  const outcome = await channel({ type: "ntfy", server: server.url, topic: "alerts" }).send();
  assert.deepEqual([outcome.status, outcome.receipt], ["sent", undefined]);
});

Deno.test("Telegram's message is edited, and says answered only when it was", async () => {
  const { path, json, first } = await takeBack("telegram", { thread_id: "9" });
  assert.equal(first.json.message_thread_id, 9);
  assert.match(path, /\/editMessageText$/);
  assert.deepEqual([json.message_id, json.text], [77, `${first.json.text}\n✓ Answered`]);
  assert.match((await takeBack("telegram", {}, "interrupted")).json.text, /\n✓ No longer waiting$/);
  assert.match((await takeBack("telegram", {}, "answered", { locale: "zh" })).json.text, /\n✓ 已回复$/);
});

Deno.test("Discord's message is edited in its thread, still with no mentions", async () => {
  const { method, path, json } = await takeBack("discord", { thread_id: "42" });
  assert.deepEqual([method, path], ["PATCH", `/api/v10/webhooks/1/${KEY}/messages/1234567890123456789?thread_id=42`]);
  assert.equal(json.embeds[0].description, "Run the migration\n✓ Answered");
  assert.deepEqual(json.allowed_mentions, { parse: [] });
  assert.match((await takeBack("discord", { format: "text" }, "off")).json.content, /\n✓ No longer waiting$/);
});

Deno.test("the webhook's resolved repeats the alert, under a header id of its own", async () => {
  const { json, headers, first } = await takeBack("webhook", {}, "prompt");
  assert.deepEqual(json, { ...first.json, type: "resolved", cause: "prompt" });
  assert.notEqual(headers.get("webhook-id"), first.headers.get("webhook-id"));
});
