// Tinyproxy and a private CA on loopback, used by the detached worker.
import assert from "node:assert/strict";
import { stop } from "../support/payloads.ts";
import { receiver, sandbox } from "../support/sandbox.ts";
import { debian, must } from "./rig/parts.ts";
import { freePort, owning, service } from "./rig/service.ts";

const PASSWORD = "proxyword";

/** A sandbox that trusts a private CA, a server that it vouches for, and a proxy that wants a login. */
async function company() {
  await debian("openssl", "tinyproxy-bin");
  await using stack = new AsyncDisposableStack();
  const box = stack.use(sandbox());
  const issue = (name, ...more) =>
    must(
      ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "2"]
        .concat("-subj", `/CN=${name}`, "-keyout", `${name}.key`, "-out", `${name}.pem`, more),
      { cwd: box.home },
    );
  await issue("ca");
  const leaf = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"];
  await issue("server", "-CA", "ca.pem", "-CAkey", "ca.key", ...leaf);
  box.env.SSL_CERT_FILE = `${box.home}/ca.pem`;

  const [cert, key] = ["pem", "key"].map((end) => Deno.readTextFileSync(`${box.home}/server.${end}`));
  const alerts = [];
  const server = stack.use(Deno.serve({ hostname: "127.0.0.1", port: 0, cert, key, onListen() {} }, async (request) => {
    if (request.headers.get("x-key") !== "right") return new Response("unknown key", { status: 401 });
    alerts.push(await request.json());
    return new Response("{}");
  }));

  const port = freePort();
  const rules =
    `Port ${port}\nListen 127.0.0.1\nLogLevel Info\nBasicAuth me ${PASSWORD}\nConnectPort ${server.addr.port}\n`;
  const proxy = stack.use(service(["tinyproxy", "-d", "-c", box.write("proxy.conf", rules)], box.env));
  await proxy.ready(() => proxy.printed.stdout.includes("Accepting connections"));

  const webhook = { url: `https://127.0.0.1:${server.addr.port}/in`, headers: { "x-key": "right" }, retry: false };
  return owning(stack, {
    box,
    alerts,
    webhook,
    proxy: `http://me:${PASSWORD}@127.0.0.1:${port}`,
    tunnels: () => proxy.printed.stdout.match(/CONNECT 127/g)?.length ?? 0,
    /** Ends a turn, and gives the channel's fate. */
    async fate(config = {}, env = {}) {
      box.configure({ channels: { webhook }, ...config });
      await box.hook("codex", stop(crypto.randomUUID()), { env });
      await box.settled();
      return box.history().findLast(({ channel }) => channel === "webhook");
    },
  });
}

Deno.test("the worker delivers through HTTPS_PROXY or the proxy setting, and honours NO_PROXY", async () => {
  await using it = await company();
  const routes = [
    [{}, { HTTPS_PROXY: it.proxy }, true],
    [{ proxy: it.proxy }, {}, true],
    [{}, { HTTPS_PROXY: it.proxy, NO_PROXY: "127.0.0.1" }, false],
    [{ proxy: it.proxy }, { NO_PROXY: "127.0.0.1" }, false],
  ];
  for (const [config, env, isProxied] of routes) {
    const before = it.tunnels();
    const { type, reason } = await it.fate(config, env);
    assert.deepEqual([type, it.tunnels() > before], ["sent", isProxied], reason);
  }
  assert.equal(it.alerts.length, routes.length);
});

Deno.test("proxy, TLS and credential faults are told apart", async () => {
  await using it = await company();
  const wrongKey = { channels: { webhook: { ...it.webhook, headers: { "x-key": "wrong" } } } };
  const rows = [
    ["proxy", { proxy: it.proxy.replace(PASSWORD, "wrongword") }, {}],
    ["proxy", {}, { HTTPS_PROXY: `http://me:${PASSWORD}@127.0.0.1:${freePort()}` }],
    ["tls", { proxy: it.proxy }, { SSL_CERT_FILE: undefined }],
    ["credential", { proxy: it.proxy, ...wrongKey }, {}],
  ];
  for (const [expected, config, env] of rows) {
    const { fault, reason } = await it.fate(config, env);
    assert.equal(fault, expected, reason);
    assert.doesNotMatch(reason, /proxyword|wrongword/);
  }
  assert.deepEqual(it.alerts, []);
});

Deno.test("beckon test trusts SSL_CERT_FILE too", async () => {
  await using it = await company();
  it.box.configure({ channels: { webhook: it.webhook }, proxy: it.proxy });
  const { code, stdout, stderr } = await it.box.beckon(["test"]);
  assert.equal(code, 0, stdout + stderr);
  assert.deepEqual([it.alerts[0].kind, it.tunnels() > 0], ["test", true]);
});

Deno.test("an SSL_CERT_FILE that is missing is named where it matters, and costs no other delivery", async () => {
  await using it = await company();
  await using plain = receiver();
  const env = { SSL_CERT_FILE: `${it.box.home}/gone.pem` };
  it.box.configure({ channels: { webhook: it.webhook, plain: { type: "webhook", url: plain.url } } });
  const { results } = JSON.parse((await it.box.beckon(["test", "--json"], { env })).stdout);
  assert.deepEqual(results.map(({ status }) => status), ["failed", "sent"]);
  assert.match(results[0].reason, /SSL_CERT_FILE names ".*gone\.pem", where no certificate can be read/);
  assert.match((await it.fate({}, env)).reason, /SSL_CERT_FILE names/);
});
