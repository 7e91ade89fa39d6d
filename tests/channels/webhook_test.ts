import assert from "node:assert/strict";
import { dingtalkSignature } from "../../lib/channels/dingtalk.ts";
import { feishuSignature } from "../../lib/channels/feishu.ts";
import { webhookSignature } from "../../lib/channels/webhook.ts";
import { receiver } from "../support/sandbox.ts";
import { machine } from "./support/machine.ts";
import { alert, AWKWARD, channel, digest, item } from "./support/messages.ts";
import { hmac } from "./support/services.ts";

const EVENT = {
  version: 1,
  type: "alert",
  id: "a1",
  agent: "codex",
  kind: "approval",
  session: item().session,
  project: "shop",
  title: "Codex · Approval needed 🔔",
  body: `[shop] ${AWKWARD}`,
  summary: AWKWARD,
  host: Deno.hostname(),
  raised_at: "2023-11-14T22:13:20.000Z",
};

Deno.test("the signing vectors match", async () => {
  assert.equal(await feishuSignature("test-secret", "1700000000"), "mbm4Y4oluIPQ00qlBIhX8vAZ0EKv3nw0LuTb91jPL84=");
  assert.equal(await dingtalkSignature("SECtest", "1700000000000"), "aZLLrriXgn05YbwaGR7knYsLeJADjr9NwLaNNKpxh4g=");
  assert.equal(
    await webhookSignature("whsec_dGVzdC1zZWNyZXQ=", "msg_1", "1700000000", '{"a":1}'),
    "v1,48vSnQLf8QsDtt1WVkwPDSJg2o8xjtDiajoPCjBZ1SM=",
  );
});

Deno.test("the webhook posts the documented JSON, and signs the very bytes that it sends", async () => {
  await using server = receiver();
  await channel({ type: "webhook", url: server.url, secret: "shared words" }).send(alert({ summary: AWKWARD }));
  const [{ json, text, headers }] = server.requests;
  assert.deepEqual(json, EVENT);
  const signed = `${headers.get("webhook-id")}.${headers.get("webhook-timestamp")}.${text}`;
  assert.equal(headers.get("webhook-signature"), `v1,${await hmac("shared words", signed)}`);
});

Deno.test("on the webhook a digest is one alert that lists its alerts", async () => {
  await using server = receiver();
  await channel({ type: "webhook", url: server.url }).send(digest([item({ summary: AWKWARD }), item({ id: "a2" })]));
  const [{ kind, id, alerts }] = server.alerts();
  assert.deepEqual([kind, id, alerts[1].id], ["digest", "m1", "a2"]);
  assert.deepEqual({ version: 1, type: "alert", ...alerts[0] }, EVENT);
});

Deno.test("a command reads the same JSON, and no shell reads its arguments", async () => {
  const config = { channels: { command: { run: ["~/tools/lamp", "$(id); *", 5] } } };
  await using box = machine("linux", config, { "tools/lamp": "" });
  await box.send(alert({ summary: AWKWARD }), { takeBack: true });
  assert.deepEqual(box.calls()[0].command, ["lamp", "$(id); *", "5"]);
  const inputs = box.calls().map(({ input }) => JSON.parse(input));
  assert.deepEqual(inputs, [EVENT, { ...EVENT, type: "resolved", cause: "answered" }]);
});

Deno.test("a command's failure gives its words without its arguments, and a missing one is named", async () => {
  const channels = { a: { type: "command", run: ["lamp", "plainkeyword"] }, b: { type: "command", run: ["gone"] } };
  await using box = machine("linux", { channels }, { lamp: `echo "cannot use $1" >&2; exit 3` });
  const [failed, missing] = await box.send(alert());
  assert.deepEqual(failed, { status: "failed", fault: "program", reason: "lamp exited with 3: cannot use ***" });
  assert.match(missing.reason, /no program "gone"/);
});
