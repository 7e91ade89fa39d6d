// One suite for every HTTP channel in each of its formats. A new channel needs only a row in support/services.ts.
import assert from "node:assert/strict";
import { CHANNELS } from "../../lib/channels/registry.ts";
import { receiver } from "../support/sandbox.ts";
import { alert, AWKWARD, channel, digest, item, message } from "./support/messages.ts";
import { KEY, SERVICES } from "./support/services.ts";

const IN_DOUBT = "in doubt";

Deno.test("every HTTP channel has a row in the conformance suite", () => {
  const types = CHANNELS.filter(({ local, type }) => !local && type !== "command").map(({ type }) => type);
  assert.deepEqual(Object.keys(SERVICES), types);
});

for (const [type, service] of Object.entries(SERVICES)) {
  for (const format of service.formats ?? [undefined]) conform(type, service, format);
}

function conform(type, service, format) {
  const test = (name, body) => Deno.test(`${type}${format ? ` (${format})` : ""}: ${name}`, body);
  const at = (url, rest = {}, more = {}) => channel({ type, format, ...service.settings(url), ...more }, rest);

  const wait = service.leastWait ?? 0;

  /** What a reader sees of a message that the service has accepted. */
  async function shown(message, rest = {}) {
    await using server = receiver((request) => service.serve(request));
    const outcome = await at(server.url, rest).send(message);
    assert.equal(outcome.status, "sent", outcome.reason);
    assert.ok(!JSON.stringify(outcome).includes(KEY));
    assert.equal(server.requests.length, 1);
    return service.shown(server.requests[0].json).replaceAll("\u200b", "");
  }

  /** `then` is the wait before another try, IN_DOUBT, or nothing for a refusal that is final. */
  function assertFailure(outcome, fault, reason, then = undefined) {
    assert.deepEqual(
      [outcome.status, outcome.fault, outcome.inDoubt ? IN_DOUBT : outcome.retryAfter],
      ["failed", fault, then],
      outcome.reason,
    );
    assert.match(outcome.reason, reason);
    assert.ok(!outcome.reason.includes(KEY), outcome.reason);
  }

  /** The outcome when the service answers so. It is asked exactly once. */
  async function answered(respond) {
    await using server = receiver(respond);
    const outcome = await at(server.url).send();
    assert.equal(server.requests.length, 1);
    return outcome;
  }

  // Servers do quote the request in their errors.
  const echo = ({ url, headers, text }) =>
    `not today ${[url.pathname + url.search, ...headers.values(), text].join(" ").match(RegExp(`\\S*${KEY}`, "g"))}`;

  test("an alert, a test and Beckon's own trouble are delivered", async () => {
    assert.match(await shown(alert({ tool: "Bash" })), /Codex · Approval needed 🔔[^]*Run the migration[^]*Bash/);
    assert.match(await shown(message({ type: "test" })), /TEST/);
    assert.match(await shown(message({ type: "trouble", text: "The file is broken" })), /The file is broken/);
  });

  test("the summary arrives literally and pings nobody", async () => {
    const more = "<@123> <at id=all></at> [a](b) ~~c~~ _d_ mcp__x__y &amp; {{DATE(2020-01-01T00:00:00Z)}}";
    for (const summary of [AWKWARD, more, "# 1. > quoted"]) {
      const text = await shown(alert({ summary }));
      assert.ok(text.includes(summary), text);
      assert.doesNotMatch(text, /PING/);
    }
    assert.match(await shown(alert({ summary: "**a** `b`" })), /[*∗]{2}a[*∗]{2} [`ˋ]b[`ˋ]/);
  });

  test("text past the limit, in CJK, emoji and characters that grow when escaped, is cut to fit", async () => {
    for (const unit of ["汉", "👨‍👩‍👧‍👦", '<&_\\"']) {
      const long = unit.repeat(200);
      const everything = { name: long, role: long, tool: long, model: long, folder: `/${long}`, options: [long, long] };
      const rest = { workspace: long, events: { question: { message: "{{summary}}".repeat(200) } } };
      const text = await shown(alert({ ...everything, kind: "question", summary: unit.repeat(120), age: 9e5 }), rest);
      assert.ok(text.includes(unit.repeat(5)) && text.includes("asked 15 min ago"), text);
      assert.ok(text.isWellFormed());
      assert.doesNotMatch(text, /\u200d…|[👨👩👧]…/u);
    }
  });

  test("a digest names all of 50 sessions", async () => {
    const kinds = ["done", "approval", "question"];
    const items = Array.from(
      { length: 50 },
      (_, n) => item({ id: `a${n}`, session: `s${n}`, kind: kinds[n % 3], folder: `/srv/billing-service-tree-${n}x` }),
    );
    const text = await shown(digest(items));
    assert.match(text, /50 waiting/);
    for (let n = 0; n < 50; n++) assert.ok(text.includes(`-${n}x`), `${n} is missing from ${text}`);
  });

  if (!service.anyBody) {
    test("a refusal inside HTTP 200 is a failure, and so is some other server's page", async () => {
      const refusal = await answered((request) => service.error(200, echo(request), service.inside ?? 400));
      assertFailure(refusal, service.inside ? "credential" : "refused", /not today/);
      assertFailure(
        await answered(() => new Response("<h1>Sign in to the Wi-Fi</h1>")),
        "portal",
        /Sign in to the/,
        wait,
      );
    });

    test("a reply whose body stalls is in doubt", async () => {
      const start = (stream) => stream.enqueue(new TextEncoder().encode(" "));
      await using server = receiver(() => new Response(new ReadableStream({ start })));
      assertFailure(await at(server.url, {}, { timeout: 0.3 }).send(), "timeout", /broke off|no answer/, IN_DOUBT);
    });
  }

  test("a 301 is a failure and is not followed", async () => {
    const moved = ({ url }) => new Response(null, { status: 301, headers: { location: url.href + "&moved" } });
    assertFailure(await answered(moved), "refused", /HTTP 301: redirected to http on 127.0.0.1/);
  });

  test("a 401 is final, a 500 or 502 is tried again, and a 504 is in doubt, each with the service's reason", async () => {
    assertFailure(await answered((request) => service.error(401, echo(request))), "credential", /HTTP 401: not today/);
    for (const [status, fault, then] of [[500, "service", wait], [502, "service", wait], [504, "timeout", IN_DOUBT]]) {
      assertFailure(await answered((request) => service.error(status, echo(request))), fault, /: not today/, then);
    }
  });

  test("a 503 and a captive portal's 302 or 511 are tried again, no sooner than asked", async () => {
    const reply = (status, headers) => () => new Response("<p>Later</p>", { status, headers });
    assertFailure(await answered(reply(503, { "retry-after": "9" })), "service", /HTTP 503: Later/, 9000);
    assertFailure(await answered(reply(302, { location: "http://portal.example/" })), "portal", /portal.example/, 0);
    assertFailure(await answered(reply(511)), "portal", /HTTP 511/, wait);
  });

  test("too many requests give the wait that the service wants", async () => {
    const [respond, wait, fault = "rate"] = service.busy;
    assertFailure(await answered(respond), fault, /slow/, wait);
  });

  test("a hang and a dropped connection are in doubt", async () => {
    using silent = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    const outcome = await at(`http://127.0.0.1:${silent.addr.port}`, {}, { timeout: 0.1 }).send();
    assertFailure(outcome, "timeout", /no answer within 0.1 s/, IN_DOUBT);

    using rude = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    const sending = at(`http://127.0.0.1:${rude.addr.port}`).send();
    const connection = await rude.accept();
    await connection.read(new Uint8Array(65_536));
    connection.close();
    assertFailure(await sending, "network", /connection to 127.0.0.1:\d+ broke/, IN_DOUBT);
  });

  test("a refused connection may be retried", async () => {
    const gone = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    gone.close();
    assertFailure(await at(`http://127.0.0.1:${gone.addr.port}`).send(), "network", /cannot reach 127.0.0.1/, 0);
  });
}
