import assert from "node:assert/strict";
import { keysOf } from "../../lib/base/settings.ts";
import { COMMON, GENERAL } from "../../lib/model/config.ts";
import { configOf, load } from "../config/support.ts";
import { receiver, sandbox } from "../support/sandbox.ts";

Deno.test("config prints the settings in force, and no credential", async () => {
  await using box = sandbox({
    proxy: "http://me:s3cr3t1@127.0.0.1:8",
    channels: {
      ntfy: { topic: "s3cr3t2", server: "http://me:s3cr3t3@127.0.0.1:8", username: "${NAME}", tokn: "s3cr3t4" },
      webhook: { url: "http://127.0.0.1:8/s3cr3t5", headers: { authorization: "s3cr3t6" }, delay: 7 },
      command: { run: ["lamp", "--key=s3cr3t7"] },
      bark: { enabled: false, key: "s3cr3t8" },
    },
  });
  box.write(".config/beckon/secrets.env", "NAME=s3cr3t9");
  for (const args of [["config"], ["config", "check"], ["status"], ["status", "--json", "--debug"]]) {
    const { stdout, stderr } = await box.beckon(args);
    assert.match(stdout, /webhook/);
    assert.doesNotMatch(stdout + stderr, /s3cr3t/);
  }
  const { stdout } = await box.beckon(["config", "--json"]);
  assert.doesNotMatch(stdout, /s3cr3t/);
  const { webhook, bark } = JSON.parse(stdout).channels;
  assert.deepEqual([webhook.delay, webhook.url, bark], [7, "***", { enabled: false }]);
});

Deno.test("what config prints loads with the same meaning", async () => {
  const written = {
    channels: {
      speech: { events: ["stop", "compacted"] },
      terminal: { events: { idle: false, tool_done: { match: "a" } } },
    },
    events: { done: { message: "Over" } },
    quiet_hours: "22-6",
  };
  await using box = sandbox(written);
  assert.deepEqual(load((await box.beckon(["config"])).stdout), load(written));
});

Deno.test("config check fails on any problem, and reset keeps every old file", async () => {
  await using box = sandbox({ rate_limt: 1 });
  const check = await box.beckon(["config", "check"]);
  assert.equal(check.code, 1);
  assert.match(check.stdout, /did you mean "rate_limit"/);
  const backups = [];
  for (const text of ["{ broken", "{ again"]) {
    box.configure(text);
    backups.push(JSON.parse((await box.beckon(["config", "reset", "--json"])).stdout).backup);
  }
  assert.deepEqual(backups.map((path) => Deno.readTextFileSync(path)), ["{ broken", "{ again"]);
  assert.equal((await box.beckon(["config", "check"])).code, 0);
});

Deno.test("config reset leaves a predecessor's file alone, and stops using it", async () => {
  await using box = sandbox();
  const theirs = box.write(".claude/hooks/notify.json", '{ "channels": { "speech": {} } }');
  await box.beckon(["config", "reset"], { env: { DISPLAY: "none" } });
  assert.match((await box.beckon(["config", "check"], { env: { DISPLAY: "none" } })).stdout, /in use: desktop$/m);
  assert.match(Deno.readTextFileSync(theirs), /speech/);
});

Deno.test("config reset over SSH leaves banners on for sessions at the desk", async () => {
  await using box = sandbox();
  await box.beckon(["config", "reset"], { env: { SSH_TTY: "/dev/pts/9" } });
  const { stdout } = await box.beckon(["config", "check", "--json"], { env: { DISPLAY: "none" } });
  assert.deepEqual(JSON.parse(stdout).channels, ["desktop"]);
});

Deno.test("test prints each channel's real answer, and fails if any failed", async () => {
  await using good = receiver();
  await using bad = receiver(() => Response.json({ errcode: 310000, errmsg: "keywords not in content\x1b[2J" }));
  await using box = sandbox({
    channels: {
      hook: { type: "webhook", url: good.url, delay: 300 },
      dingtalk: { webhook: `${bad.url}/send?access_token=s3cr3tt0ken` },
      slack: { enabled: false, webhook: good.url },
      bark: { server: good.url },
    },
  });
  await box.beckon(["mute", "1h"]);
  const all = await box.beckon(["test"]);
  assert.equal(all.code, 1);
  assert.match(all.stdout, /✓ hook: sent/);
  assert.match(all.stdout, /✗ dingtalk: .*keywords not in content/);
  assert.match(all.stdout, /✗ bark: .*key is missing/);
  assert.ok(!["\x1b", "s3cr3t", "slack"].some((text) => all.stdout.includes(text)));
  assert.deepEqual(good.requests.map(({ json }) => json.title.includes("TEST")), [true]);

  const one = await box.beckon(["test", "webhook", "--json"]);
  assert.deepEqual([one.code, JSON.parse(one.stdout).results.map(({ status }) => status)], [0, ["sent"]]);
  assert.equal((await box.beckon(["test", "slack"])).code, 1);
  assert.equal((await box.beckon(["test", "hok"])).code, 2);
  assert.match((await box.beckon(["test", "hook"], { env: { BECKON_DRY_RUN: "1" } })).stdout, /skipped: dry run/);
  assert.deepEqual([good.requests.length, bad.requests.length], [2, 1]);
  const history = box.history().map(({ channel, type }) => `${channel} ${type}`);
  assert.deepEqual(history.sort(), ["dingtalk failed", "hook sent", "hook sent"]);
});

Deno.test("config reset writes through a link whose file is not there yet", async () => {
  await using box = sandbox({});
  Deno.removeSync(box.configFile);
  Deno.symlinkSync("../../notify.json", box.configFile);
  assert.equal((await box.beckon(["config", "reset"])).code, 0);
  assert.ok(Deno.lstatSync(box.configFile).isSymlink);
  assert.match(Deno.readTextFileSync(`${box.home}/notify.json`), /"channels"/);
});

Deno.test("config prints every declared setting", async () => {
  await using box = sandbox({
    quiet_hours: "22-6",
    workspace: "attic",
    proxy: "127.0.0.1:8",
    ignore: "/tmp",
    channels: { speech: { projects: "~" } },
  });
  const printed = JSON.parse((await box.beckon(["config", "--json"])).stdout);
  for (const key of keysOf(GENERAL)) assert.ok(key in printed, key);
  for (const key of keysOf(COMMON)) assert.ok(key in Object.values(printed.channels)[0], key);
});

Deno.test("a newer Beckon's file is named as one, and no command overwrites it", async () => {
  const text = '{ "format_version": 2, "channels": { "speech": {} } }';
  await using box = sandbox(text);
  const source = box.write("pushover.env", "PUSHOVER_TOKEN=a\nPUSHOVER_USER=b\n");
  for (const args of [["config", "check"], ["config", "reset"], ["import", source]]) {
    const { code, stdout, stderr } = await box.beckon(args);
    assert.equal(code, 1);
    assert.match(stdout + stderr, /newer\s+Beckon/);
  }
  assert.equal(Deno.readTextFileSync(box.configFile), text);
});

Deno.test("a notify.json.txt or secrets.env.txt is named, with the cure", async () => {
  await using box = sandbox();
  box.write(`${box.configFile}.txt`, { channels: { speech: {} } });
  const { code, stdout } = await box.beckon(["config", "check"]);
  assert.equal(code, 1);
  assert.match(stdout, /notify\.json\.txt\s+is\s+not\s+read:\s+rename/);
  box.configure({ channels: { ntfy: { topic: "${TOPIC}" } } });
  box.write(".config/beckon/secrets.env.txt", "TOPIC=a");
  assert.deepEqual(configOf(box).problems.map(({ text }) => /secrets\.env\.txt, so rename/.test(text)), [true]);
});

Deno.test("config edit opens a copy of a predecessor's file, or a broken one of ours, and checks the result", async () => {
  await using box = sandbox(undefined, { name: "a $(home)" });
  const original = '{ "locale": "ko" }';
  const theirs = box.write(".claude/hooks/notify.json", original);
  const edit = (change) => box.beckon(["config", "edit"], { env: { EDITOR: `sed -i.old '${change}'` } });
  assert.match((await box.beckon(["config", "edit"])).stderr, /needs a terminal/);
  const broken = await edit("s/:/ /");
  assert.equal(broken.code, 1);
  assert.match(broken.stdout, /a\s+colon\s+is\s+missing/);
  assert.equal((await edit('s/locale"/locale":/')).code, 0);
  assert.deepEqual([configOf(box).path, configOf(box).locale], [box.configFile, "ko"]);
  assert.equal(Deno.readTextFileSync(theirs), original);
});
