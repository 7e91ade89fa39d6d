import assert from "node:assert/strict";
import { findChannel } from "../../lib/channels/registry.ts";
import { readSettings } from "../../lib/config/read/section.ts";
import { receiver } from "../support/sandbox.ts";
import { alert, channel } from "./support/messages.ts";

Deno.test("a dry run and BECKON_NO_PUSH send nothing, and BECKON_NO_SOUND leaves a push alone", async () => {
  await using server = receiver();
  const it = channel({ type: "webhook", url: server.url });
  for (const trial of ["dry_run", "no_push"]) {
    const message = alert({}, { trials: [trial] });
    assert.equal((await it.send(message)).status, "skipped");
    assert.equal((await it.takeBack({}, "answered", message)).status, "skipped");
  }
  assert.equal(server.requests.length, 0);
  assert.equal((await it.send(alert({}, { trials: ["no_sound"] }))).status, "sent");
});

Deno.test("a credential is hidden however the server encodes it", async () => {
  const password = 'my "pa/ss" & wörd';
  const base64 = (text) => btoa(String.fromCharCode(...new TextEncoder().encode(text)));
  const forms = [
    password,
    password.toUpperCase(),
    encodeURIComponent(password),
    new URLSearchParams({ "": password }).toString().slice(1),
    JSON.stringify(password).slice(1, -1),
    base64(`me:${password}`).replace(/=+$/, ""),
    "ci",
  ];
  await using server = receiver(() => Response.json({ error: `decided ${forms.join(" ")}` }, { status: 400 }));
  const { reason } = await channel({ type: "ntfy", server: server.url, topic: "ci", username: "me", password }).send();
  assert.equal(server.requests[0].headers.get("authorization"), `Basic ${base64(`me:${password}`)}`);
  assert.equal(reason, `HTTP 400: decided${" ***".repeat(forms.length)}`);
});

Deno.test("a login in the server's address is sent as Basic, and hidden", async () => {
  await using server = receiver(() => new Response("no teapot for p@ss", { status: 418 }));
  const address = server.url.replace("//", "//me:p%40ss@");
  const outcome = await channel({ type: "bark", server: address, key: "devicekey" }).send();
  assert.equal(server.requests[0].headers.get("authorization"), `Basic ${btoa("me:p@ss")}`);
  assert.deepEqual(outcome, { status: "failed", fault: "credential", reason: "HTTP 418: no teapot for ***" });
});

Deno.test("an endless reply is read only in part, and gives a short reason with no escape sequence", async () => {
  const chunk = new TextEncoder().encode("bad \x1b[2J gateway\n".repeat(1000));
  const endless = () => new ReadableStream({ pull: (stream) => stream.enqueue(chunk) });
  await using server = receiver(() => new Response(endless(), { status: 502 }));
  const { reason } = await channel({ type: "webhook", url: server.url }).send();
  assert.match(reason, /^HTTP 502: bad gateway[ a-z]{1,300}…$/);
});

Deno.test("JSON of another shape is quoted as it came", async () => {
  await using server = receiver(() => Response.json({ error: { detail: "no such route" } }));
  const { fault, reason } = await channel({ type: "ntfy", server: server.url, topic: "alerts" }).send();
  assert.deepEqual([fault, reason], ["refused", `not this service's reply: {"error":{"detail":"no such route"}}`]);
});

Deno.test("Retry-After may be a date", async () => {
  const headers = { "retry-after": new Date(Date.now() + 3_600_000).toUTCString() };
  await using server = receiver(() => new Response("", { status: 429, headers }));
  const { retryAfter } = await channel({ type: "webhook", url: server.url }).send();
  assert.ok(retryAfter > 3_000_000 && retryAfter <= 3_600_000);
});

Deno.test("https to a server that speaks http is a TLS fault", async () => {
  await using server = receiver();
  const outcome = await channel({ type: "webhook", url: server.url.replace("http", "https") }).send();
  assert.equal(outcome.fault, "tls", outcome.reason);
});

Deno.test("settings are read as people type them, and a wrong one is named without its value", () => {
  const parse = (type, raw) => {
    const problems = [];
    return { data: readSettings(findChannel(type).settings, raw, "", (text) => problems.push(text)), problems };
  };
  assert.partialDeepStrictEqual(parse("telegram", { bot_token: " bot12:AB\n", chat_id: -5, server: "" }).data, {
    bot_token: "12:AB",
    chat_id: "-5",
    server: "https://api.telegram.org",
  });
  assert.equal(parse("feishu", { webhook: "http://127.0.0.1/x", format: "Text" }).data.format, "text");
  const rows = [
    ["bark", { key: "https://api.day.app/abc/" }, "key", /the key alone/],
    ["ntfy", { topic: "ntfy.sh/abc" }, "topic", /not its address/],
    ["gotify", { server: "push.example", app_token: "abc" }, "server", /starts with https/],
    ["pushover", { app_token: "abc", user_key: "abc", priority: 2 }, "priority", /from -2 to 1/],
    ["slack", { webhook: "" }, "webhook", /is missing/],
    ["webhook", { url: "http://127.0.0.1/x", headers: { a: "abc✅" } }, "headers", /ASCII/],
    ["webhook", { url: "http://127.0.0.1/x", secret: "whsec_abcde" }, "secret", /base64/],
    ["command", { run: "abc --on" }, "run", /a list/],
  ];
  for (const [type, raw, name, problem] of rows) {
    const [message] = parse(type, raw).problems;
    assert.ok(message.startsWith(`${name} `), message);
    assert.match(message, problem);
    assert.doesNotMatch(message, /abc/);
  }
});

Deno.test("a credential of any length neither throws nor turns a delivery into a failure", async () => {
  await using server = receiver(({ url }) => new Response("no", { status: url.pathname === "/bad" ? 400 : 200 }));
  const secret = "0123456789".repeat(50_000);
  assert.equal((await channel({ type: "webhook", url: server.url, secret }).send()).status, "sent");
  assert.equal((await channel({ type: "webhook", url: `${server.url}/bad`, secret }).send()).reason, "HTTP 400: no");
});

Deno.test("a very long credential that the server repeats is not quoted", async () => {
  const secret = "abcdefghij".repeat(5000);
  await using server = receiver(() => new Response(`no ${secret}`, { status: 400 }));
  const { status, fault, reason } = await channel({ type: "webhook", url: server.url, secret }).send();
  assert.deepEqual([status, fault], ["failed", "refused"]);
  assert.doesNotMatch(reason, /abcdefghij/);
});

Deno.test("a port that fetch will not use is named as the cause", async () => {
  const outcome = await channel({ type: "webhook", url: "http://127.0.0.1:10080/" }).send();
  assert.deepEqual(outcome, {
    status: "failed",
    fault: "network",
    reason: "Deno sends nothing to port 10080: use another",
  });
});
