// Session A starts the worker, and session B's alert must owe nothing to it.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { readIfThere } from "../../lib/base/files.ts";
import { copySecrets, secretsToCopy } from "../../lib/config/edit/secrets.ts";
import { configOf } from "../config/support.ts";
import { stop } from "../support/payloads.ts";
import { receiver, sandbox, until } from "../support/sandbox.ts";
import { machine } from "./support/machine.ts";

/** A channel that never falls due, and so keeps the first worker running. */
const waiting = (server) => ({ type: "webhook", url: server.url, delay: 3600 });

const storedIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => readIfThere(`${folder}/${name}`));

Deno.test("no session's address, proxy, PATH, TZ or key serves another's alert, or is stored", async () => {
  await using server = receiver();
  await using proxy = receiver(() => new Response("down", { status: 502 }));
  const command = { run: ["lamp"], withdraw: false, retry: false, env: { LAMP_KEY: "${LAMP_KEY}" } };
  await using box = sandbox({
    channels: { webhook: { url: "${HOOK}", retry: false }, command, later: waiting(server) },
  });
  box.write(".config/beckon/secrets.env", `HOOK=${server.url}/file\nLAMP_KEY=lampword\n`);
  Deno.chmodSync(box.write("bin/lamp", '#!/bin/sh\nenv > "$HOME/part" && mv "$HOME/part" "$HOME/seen"\n'), 0o755);

  const login = proxy.url.replace("//", "//me:proxyword@");
  const a = { HOOK: `${server.url}/a`, http_proxy: login, TZ: "Asia/Tokyo", API_KEY: "keyword1", PATH: "/nowhere" };
  await box.hook("codex", stop("a"), { env: a });
  await until("A's own proxy to be tried", () => proxy.requests.length);
  assert.equal(proxy.requests[0].headers.get("proxy-authorization"), `Basic ${btoa("me:proxyword")}`);

  await box.hook("codex", stop("b"), { env: { PATH: `${box.home}/bin:/usr/bin:/bin`, OTHER_KEY: "keyword2" } });
  const seen = await until("B's command", () => server.requests.length && readIfThere(`${box.home}/seen`));
  assert.deepEqual(server.requests.map(({ url, json }) => [url.pathname, json.session]), [["/file", "b"]]);
  assert.match(seen, /^LAMP_KEY=lampword$/m);
  assert.doesNotMatch(seen, /keyword|proxyword|Tokyo|HOOK|nowhere|_proxy=/i);
  assert.doesNotMatch(storedIn(box.state).join(), /keyword|proxyword|lampword/);
});

Deno.test("a proxy's login goes only to its own address, and secrets.env can hold one", async () => {
  await using first = receiver();
  await using second = receiver();
  await using box = sandbox({ channels: { webhook: { url: first.url }, later: waiting(first) } });
  const through = async (proxy, session, login) => {
    const before = proxy.requests.length;
    await box.hook("codex", stop(session), { env: { HTTP_PROXY: proxy.url.replace("//", `//${login}`) } });
    await until("the proxy to be used", () => proxy.requests.length > before);
    return atob(proxy.requests.at(-1).headers.get("proxy-authorization")?.slice(6) ?? "");
  };
  assert.equal(await through(first, "a", "me:one@"), "me:one");
  assert.equal(await through(second, "b", ""), "");
  box.write(".config/beckon/secrets.env", `http_proxy=${second.url.replace("//", "//me:two@")}/\n`);
  await until("the edit to count", async () => await through(second, crypto.randomUUID(), "me:two@") === "me:two");
});

Deno.test("the variables that secrets.env lacks can be copied from a shell, whatever they hold", async () => {
  const headers = { a: "${ONE} ${NOWHERE} ${TWO} ${KEPT}" };
  await using box = sandbox({
    channels: { webhook: { url: "http://127.0.0.1:8", headers }, bark: { enabled: false, key: "${UNUSED}" } },
  });
  const file = box.write(".config/beckon/secrets.env", "# mine\nKEPT=file\nONE=");
  const shell = { ONE: `it's "a" #1`, TWO: "a\\nb$c", KEPT: "shell", UNUSED: "x", https_proxy: "me:pw@127.0.0.1:8" };
  const env = (name) => shell[name];
  const names = secretsToCopy(configOf(box), env);
  assert.deepEqual(names, ["ONE", "TWO", "HTTPS_PROXY"]);
  copySecrets(configOf(box), names, env);
  assert.deepEqual(secretsToCopy(configOf(box), env), []);
  box.write(file, `${Deno.readTextFileSync(file)}NOWHERE=-\n`);
  assert.equal(configOf(box).channels[0].settings.headers.a, `${shell.ONE} - ${shell.TWO} file`);
  assert.match(Deno.readTextFileSync(file), /^# mine\n/);
});

Deno.test("a variable that only the session has is not used, and a banner names it", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  await using server = receiver();
  await using box = machine("linux", { channels: { desktop: { delay: 0 }, webhook: { url: "${HOOK}" } } }, {
    "notify-send": "",
  });
  await box.hook("codex", stop("a"), { env: { HOOK: server.url } });
  await box.settled();
  assert.match(JSON.stringify(box.calls()), /add HOOK=… to secrets\.env/);
  assert.equal(server.requests.length, 0);
});
