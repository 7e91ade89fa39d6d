// One home that root and its user share, or two hosts, and settings that cannot be written. All of it needs root.
import assert from "node:assert/strict";
import { lstatSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { readIfThere } from "../../lib/base/files.ts";
import {
  filesUnder,
  finishTurn,
  fromBundle,
  install,
  installedHook,
  postingTo,
  SILENT,
  standIn,
} from "../install/installed.ts";
import { ran, request, stop } from "../support/payloads.ts";
import { receiver, sandbox, until } from "../support/sandbox.ts";
import { must } from "./rig/parts.ts";

const USER = 54321;
const AS_USER = ["setpriv", `--reuid=${USER}`, `--regid=${USER}`, "--clear-groups"];

Deno.test("after an install and a turn as root, the home is still its user's, whose alerts go on", async () => {
  await using server = receiver();
  await using box = sandbox({ ...postingTo(server), rate_limit: 0 });
  const settings = box.write(".claude/settings.json", "{}");
  Deno.chmodSync(settings, 0o600);
  await must(["chown", "-R", `${USER}:${USER}`, dirname(box.home)]);
  const rootsFiles = () =>
    readdirSync(box.home, { recursive: true }).filter((path) => lstatSync(`${box.home}/${path}`).uid !== USER);
  await install(box, "claude", "codex");
  assert.deepEqual([rootsFiles(), lstatSync(settings).mode & 0o777], [[], 0o600]);

  delete box.env.DENO_DIR;
  const asUser = (command, options) => box.run([...AS_USER, ...command], options);
  for (const [index, who] of ["root", "user", "root", "user"].entries()) {
    const hook = [installedHook(box, "claude"), { input: JSON.stringify(stop(`${who}-${index}`)) }];
    assert.deepEqual(await (who === "root" ? box.run(...hook) : asUser(...hook)), SILENT);
    await until(`the alert of ${who}`, () => server.alerts().length === index + 1);
    await box.settled();
  }
  assert.deepEqual(rootsFiles().filter((path) => !path.endsWith("@root")), []);

  // What such a turn left behind under 0.1.0.
  for (const name of ["pending", "worker.lock"]) Deno.chownSync(`${box.state}/${name}`, 0, 0);
  await asUser([`${box.home}/.local/bin/beckon`, "install", "claude", "--yes"]);
  await asUser(installedHook(box, "claude"), { input: JSON.stringify(stop("mended")) });
  await until("the alert after the upgrade", () => server.alerts().length === 5);
  await box.settled();

  const { code, stderr } = await asUser([
    `${box.home}/.local/bin/beckon`,
    "uninstall",
    "claude",
    "codex",
    "--purge",
    "-y",
  ]);
  assert.deepEqual([code, stderr, Object.keys(filesUnder(box.home))], [0, "", [".claude/settings.json"]]);
});

Deno.test("two hosts on one home each have a worker, and an answer on one cancels there", async () => {
  await using server = receiver();
  await using box = sandbox();
  const lamp = standIn(box, "lamp", `uname -n >> '${box.home}/shown'`);
  box.configure({
    rate_limit: 0,
    channels: { command: { run: [lamp], delay: 0 }, webhook: { url: server.url, delay: 600 } },
  });
  await install(box, "codex");
  const on = (host, command, options) =>
    box.run(
      ["unshare", "--uts", "sh", "-c", 'echo "$0" > /proc/sys/kernel/hostname && exec "$@"', host, ...command],
      options,
    );
  const hook = async (host, payload) =>
    assert.deepEqual(
      await on(host, installedHook(box, "codex", payload.hook_event_name), { input: JSON.stringify(payload) }),
      SILENT,
    );
  const shown = (count) => until("a banner", () => readIfThere(`${box.home}/shown`)?.split("\n").length > count);
  const cancelled = (session) =>
    until(
      `the cancel of ${session}`,
      () => box.history().some((it) => it.type === "cancelled" && it.session === session),
    );

  await hook("alpha", request("a"));
  await shown(1);
  await hook("beta", request("b"));
  await shown(2);
  assert.equal(readIfThere(`${box.home}/shown`).replace(/(.+\n)\1+/g, "$1"), "alpha\nbeta\n");
  assert.equal((await box.workers()).length, 2);
  // The first host has nothing open after this, which must not make the second skip its tool hooks.
  await hook("alpha", ran("a"));
  await cancelled("a");
  await hook("beta", ran("b"));
  await cancelled("b");
  assert.deepEqual(server.requests, []);
});

Deno.test("read-only settings leave nothing behind, and the printed entries work once they are pasted", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server));
  Deno.mkdirSync(box.env.TMPDIR = `${box.home}/tmp`);
  const stored = box.write("store/settings.json", '{"env": {"TOKEN": "hunter2"}}');
  const settings = box.write(".claude/settings.json", "{}");
  const everything = () => readdirSync(box.home, { recursive: true }).sort();
  const before = everything();
  let printed;
  // A file that is mounted for writing still cannot be replaced, which shows only after the copy.
  for (const mode of ["rw", "ro"]) {
    await must(["mount", "--bind", "-o", mode, stored, settings]);
    await using _mounted = { [Symbol.asyncDispose]: () => must(["umount", "--lazy", settings]) };
    const { code, stdout, stderr } = await fromBundle(box, ["install", "codex", "claude", "--yes"]);
    assert.match(stderr, /Cannot write ".*settings\.json" \(.*\)\. Nothing was installed\. Add the entries/);
    assert.deepEqual([code, everything()], [1, before]);
    assert.doesNotMatch(stdout, /hunter2/);
    printed = stdout;
  }

  box.write(stored, { env: {}, ...JSON.parse(printed) });
  await must(["mount", "--bind", "-o", "ro", stored, settings]);
  await using _mounted = { [Symbol.asyncDispose]: () => must(["umount", "--lazy", settings]) };
  assert.match(await install(box, "claude"), /up to date/);
  await finishTurn(box, "claude", "s");
  await until("the alert", () => server.alerts().length === 1);
});
