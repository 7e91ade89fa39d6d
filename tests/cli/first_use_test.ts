import assert from "node:assert/strict";
import { withoutOwnServer } from "../../lib/cli/commands/setup/phone.ts";
import { appLink } from "../../lib/cli/commands/setup/subscription.ts";
import { interpret } from "../../lib/config/read/load.ts";
import { standIn } from "../install/installed.ts";
import { stop } from "../support/payloads.ts";
import { receiver, ROOT, sandbox, until } from "../support/sandbox.ts";

const readJson = (name) => JSON.parse(Deno.readTextFileSync(ROOT + name));

async function findingsAbout(box, name) {
  const { findings } = JSON.parse((await box.beckon(["doctor", "--json"])).stdout);
  return findings.filter(({ text }) => text.startsWith(`${name}:`));
}

Deno.test("doctor shows a channel as failing while it is still being tried again", async () => {
  await using server = receiver(() => new Response("", { status: 429, headers: { "retry-after": "20" } }));
  await using box = sandbox({ channels: { ntfy: { server: server.url, topic: "phone", delay: 0 } } });
  await box.hook("codex", stop("s"));
  await until("a retry", () => box.history().some(({ type }) => type === "retrying"));
  const [{ level, text }] = await findingsAbout(box, "ntfy");
  assert.equal(level, "fault");
  assert.match(text, /limiting the rate.*tried again/);
});

Deno.test("doctor says that sending only when away has no effect where idle time is unknown", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  await using box = sandbox({ channels: { command: { run: ["true"], when: "away" } } });
  assert.match((await findingsAbout(box, "command")).at(-1).text, /"away" has no effect.*idle time is unknown/);
  standIn(box, "loginctl", "echo LockedHint=yes");
  box.env.XDG_SESSION_ID = "1";
  assert.deepEqual((await findingsAbout(box, "command")).map(({ level }) => level), ["ok"]);
});

Deno.test("doctor names a certificate file that is missing", async () => {
  await using box = sandbox();
  const { stdout } = await box.beckon(["doctor"], { env: { SSL_CERT_FILE: `${box.home}/gone.pem` } });
  assert.match(stdout, /! .*SSL_CERT_FILE/);
});

Deno.test("a login for one's own ntfy server is not kept for the public one", () => {
  const written = { server: "https://attic.example", token: "tk_mine", username: "me", password: "pw", topic: "t" };
  const read = (ntfy) => interpret({ channels: { ntfy } }, () => undefined).channels[0].settings;
  assert.deepEqual(read({ ...written, ...withoutOwnServer(written) }), read({ topic: "t" }));
});

Deno.test("the link for the Android app names the server's scheme and port, and never its login", () => {
  assert.equal(appLink("https://me:pw@push.example", "t"), "ntfy://push.example/t");
  assert.equal(appLink("http://attic.example:8080", "t"), "ntfy://attic.example:8080/t?secure=false");
  assert.equal(appLink("https://push.example/ntfy", "t"), undefined);
});

Deno.test("the npm package has Beckon's version, the workflows' Deno for six systems, and no scripts", () => {
  const { version, optionalDependencies, scripts } = readJson("package.json");
  const [, deno] = /deno-version: (\S+)/.exec(Deno.readTextFileSync(`${ROOT}.github/workflows/test.yml`));
  assert.deepEqual([version, scripts], [readJson("deno.json").version, undefined]);
  assert.deepEqual(Object.values(optionalDependencies), Array(6).fill(deno));
});

Deno.test("the executable's entry imports the hook outright, so its one code cache holds it", async () => {
  await using box = sandbox();
  const { modules, roots } = JSON.parse(
    (await box.run([Deno.execPath(), "info", "--json", "scripts/main.ts"], { cwd: ROOT })).stdout,
  );
  const { dependencies } = modules.find(({ specifier }) => specifier === roots[0]);
  assert.ok(dependencies.some(({ specifier, isDynamic }) => specifier.endsWith("hook/hook.ts") && !isDynamic));
});
