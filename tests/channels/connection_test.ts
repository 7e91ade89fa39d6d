import assert from "node:assert/strict";
import { failureOf } from "../../lib/channels/transport/connection_errors.ts";
import { outcomeOf } from "../../lib/channels/transport/replies.ts";
import { receiver, sandbox, sleep } from "../support/sandbox.ts";
import { alert, channel } from "./support/messages.ts";

const send = (url, env = {}) => channel({ type: "webhook", url, timeout: 0.5 }).send(alert({}, { place: { env } }));

/** A loopback port whose backlog is full, so that a connection to it is never made. */
async function blackHole() {
  const stack = new DisposableStack();
  const { addr: { port } } = stack.use(Deno.listen({ hostname: "127.0.0.1", port: 0, tcpBacklog: 1 }));
  for (let isFull = false; !isFull;) {
    const stop = new AbortController();
    const connecting = Deno.connect({ hostname: "127.0.0.1", port, signal: stop.signal }).then((it) => stack.use(it));
    isFull = !await Promise.race([connecting, sleep(500)]);
    if (isFull) stop.abort();
    await connecting.catch(() => {});
  }
  return Object.assign(stack, { host: `127.0.0.1:${port}` });
}

Deno.test("a connection, a handshake or a proxy that times out before the request is made is tried again", async () => {
  using hole = await blackHole();
  using mute = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  await using server = receiver();
  const outcomes = await Promise.all([
    send(`http://${hole.host}/`),
    send(`https://127.0.0.1:${mute.addr.port}/`),
    send(server.url, { HTTP_PROXY: `http://${hole.host}` }),
    send(`https://${hole.host}/`, { HTTPS_PROXY: `http://127.0.0.1:${mute.addr.port}` }),
  ]);
  assert.deepEqual(outcomes.map(({ fault, retryAfter, inDoubt }) => [fault, retryAfter, inDoubt]), [
    ["network", 0, undefined],
    ["network", 0, undefined],
    ["proxy", 0, undefined],
    ["proxy", 0, undefined],
  ]);
  for (const { reason } of outcomes) assert.match(reason, /no connection within 0.5 s/);
  assert.equal(server.requests.length, 0);
});

Deno.test("a server that never answers is sent one request, which is in doubt, also past a dead proxy", async () => {
  using hole = await blackHole();
  for (const env of [{}, { HTTP_PROXY: `http://${hole.host}`, NO_PROXY: "127.0.0.1" }]) {
    using mute = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    const { inDoubt, retryAfter } = await send(`http://127.0.0.1:${mute.addr.port}/`, env);
    assert.deepEqual([inDoubt, retryAfter], [true, undefined]);
    const received = async () => await new Response((await mute.accept()).readable).text();
    assert.deepEqual([await received(), await received()].map((text) => text.slice(0, 4)).sort(), ["", "POST"]);
  }
});

Deno.test("a redirect is tried again unless the address has moved, or the receiver may have had the message", () => {
  const fate = (url, status, location, mayRedirectAfterwards = false) => {
    const { retryAfter, inDoubt } = outcomeOf({ url, mayRedirectAfterwards }, { status }, new Headers({ location }));
    return inDoubt ? "in doubt" : retryAfter === undefined ? "final" : "again";
  };
  assert.equal(fate("http://a.example/", 301, "http://portal.example/"), "again");
  assert.equal(fate("http://a.example/", 302, "/login", true), "again");
  assert.equal(fate("https://a.example/", 307, "https://gateway.example/", true), "again");
  assert.equal(fate("http://a.example/", 302, "https://a.example/"), "final");
  assert.equal(fate("https://a.example/", 301, "https://b.example/"), "final");
  assert.equal(fate("https://a.example/", 302, "https://result.example/", true), "in doubt");
});

Deno.test("on a Mac, no route to a host names the Local Network permission", () => {
  const error = new Error("error sending request: client error (Connect): tcp connect error: No route to host");
  const reasonOn = (os) => {
    const { build } = Deno;
    Object.defineProperty(Deno, "build", { value: { ...build, os } });
    try {
      return failureOf(error, new URL("http://nas.example/"), { proxies: {} }).reason;
    } finally {
      Object.defineProperty(Deno, "build", { value: build });
    }
  };
  assert.match(reasonOn("darwin"), /Privacy & Security, Local Network/);
  assert.doesNotMatch(reasonOn("linux"), /Local Network/);
});

Deno.test("a damaged certificate or proxy address in a session's environment is no crash", async () => {
  await using server = receiver();
  await using box = sandbox();
  const pem = (body) => `-----BEGIN CERTIFICATE-----\n${body}\n-----END CERTIFICATE-----\n`;
  for (const body of ["AAAA", "A=A"]) {
    const outcome = await send(server.url, { SSL_CERT_FILE: box.write("ca.pem", pem(body)), HTTP_PROXY: "::" });
    assert.equal(outcome.status, "sent", outcome.reason);
  }
});
