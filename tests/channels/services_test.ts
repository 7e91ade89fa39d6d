// What is particular to one service.
import assert from "node:assert/strict";
import { receiver } from "../support/sandbox.ts";
import { alert, channel, digest, item } from "./support/messages.ts";
import { SERVICES } from "./support/services.ts";

/** The outcome when a service answers so. */
async function answered(type, body, status = 200) {
  await using server = receiver(() => new Response(typeof body === "string" ? body : JSON.stringify(body), { status }));
  return await channel({ type, ...SERVICES[type].settings(server.url) }).send();
}

/** The JSON that a service has accepted for each message. */
async function posted(type, settings, ...messages) {
  await using server = receiver((request) => SERVICES[type].serve(request));
  const it = channel({ type, ...SERVICES[type].settings(server.url), ...settings });
  for (const message of messages) assert.equal((await it.send(message)).status, "sent");
  return server.requests.map(({ json }) => json);
}

Deno.test("a service's own word for busy is tried again, and its lasting refusals are not", async () => {
  const rows = [
    ["dingtalk", { errcode: -1, errmsg: "系统繁忙" }, 200, "service", 0],
    ["wechat", { errcode: -1, errmsg: "system busy" }, 200, "service", 0],
    ["feishu", { code: 9499, msg: "too many request" }, 200, "rate", 5000],
    ["feishu", { code: 9499, msg: "Bad Request" }, 200, "refused", undefined],
    ["teams", "Webhook message delivery failed: Teams endpoint returned HTTP error 429", 200, "rate", 5000],
    ["bark", { code: 500, message: "push failed: BadDeviceToken" }, 500, "credential", undefined],
    ["bark", { code: 500, message: "push failed: PayloadTooLarge" }, 500, "refused", undefined],
    ["slack", "action_prohibited", 403, "restricted", undefined],
    ["slack", "invalid_token", 403, "credential", undefined],
  ];
  for (const [type, body, status, ...expected] of rows) {
    const { fault, retryAfter, inDoubt } = await answered(type, body, status);
    assert.deepEqual([type, fault, retryAfter, inDoubt], [type, ...expected, undefined]);
  }
});

Deno.test("Pushover's success with no device to send to is a failure, with that text", async () => {
  const outcome = await answered("pushover", { status: 1, info: "no active devices to send to" });
  assert.deepEqual([outcome.status, outcome.retryAfter], ["failed", undefined]);
  assert.match(outcome.reason, /no active devices to send to/);
});

Deno.test("a Teams connector's 1 is a success", async () => {
  assert.equal((await answered("teams", "1")).status, "sent");
});

Deno.test("Gotify's address works as its web page shows it", async () => {
  await using server = receiver((request) => SERVICES.gotify.serve(request));
  for (const end of ["/#/", "/#/messages/3", "#"]) {
    const entry = { type: "gotify", ...SERVICES.gotify.settings(""), server: `${server.url}/gotify${end}` };
    assert.equal((await channel(entry).send()).status, "sent");
  }
});

Deno.test("Telegram's General topic is left out, and a path stays whole without becoming a command", async () => {
  const [sent] = await posted("telegram", { thread_id: 1 }, alert({ summary: "😀 Clear /tmp/build and /start" }));
  assert.ok(!("message_thread_id" in sent));
  assert.match(sent.text, /Clear \/tmp\/build and \/start/);
  const code = sent.entities.filter(({ type }) => type === "code");
  assert.deepEqual(code.map(({ offset, length }) => sent.text.slice(offset, offset + length)), ["/start"]);
});

Deno.test("on a phone, done is quieter than a request or an error, unless the channel sets its own level", async () => {
  const [approval, failed, done] = ["approval", "failed", "done"].map((kind) => item({ kind }));
  const messages = [alert(approval), alert(failed), digest([done, approval]), alert(done), digest([done, done])];
  const rows = [
    ["ntfy", "priority", 4, 3, { priority: 4 }],
    ["gotify", "priority", 5, 3, { priority: 5 }],
    ["bark", "level", "timeSensitive", "active", { level: "timeSensitive" }],
    ["telegram", "disable_notification", false, true, { silent: false }],
    ["pushover", "sound", undefined, "vibrate", { priority: 0 }],
    ["pushover", "priority", 0, 0, {}],
  ];
  for (const [type, field, urgent, quiet, own] of rows) {
    const levels = async (settings) => (await posted(type, settings, ...messages)).map((json) => json[field]);
    assert.deepEqual(await levels({}), [urgent, urgent, urgent, quiet, quiet], type);
    assert.deepEqual(await levels(own), messages.map(() => urgent), type);
  }
});

Deno.test("minimal privacy keeps the host's name from Telegram and the webhook", async () => {
  for (const type of ["telegram", "webhook"]) {
    await using server = receiver((request) => SERVICES[type].serve(request));
    const entry = { type, ...SERVICES[type].settings(server.url) };
    for (const privacy of ["normal", "minimal"]) await channel(entry, { privacy }).send();
    assert.deepEqual(server.requests.map(({ text }) => text.includes(Deno.hostname().slice(0, 12))), [true, false]);
  }
});
