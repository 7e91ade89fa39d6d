import assert from "node:assert/strict";
import { channelOf, configOf, kindsOf, namesOf } from "../config/support.ts";
import { sandbox } from "../support/sandbox.ts";

const PUSH_HOOKS = `{
  "channels": {
    "macos": { "enabled": true, "delay": 4, "sound": "Ping", "events": ["notification"] },
    "bark":  { "enabled": true, "delay": 20, "key": "barkKey7", "server": "http://127.0.0.1:8" },
    "telegram": { "enabled": true, "delay": 6, "bot_token": "77:QRS", "chat_id": "4455" },
    "pushover": { "enabled": false, "delay": 15, "app_token": "your-token", "user_key": "your-key" },
    "feishu": { "enabled": true, "delay": 240, "webhook": "http://127.0.0.1:8/hook/f1", "format": "text" }
  },
  "rate_limit": 25
}`;
const NOTIFIER = {
  locale: "ko",
  workspace: "attic",
  events: {
    toolExecuting: { enabled: false },
    toolCompleted: { enabled: false },
    sessionCompleted: { message: "Over to you" },
    decisionNeeded: { message: "Asks: {{question}}" },
  },
  channels: {
    macos: { enabled: true },
    telegram: {
      enabled: true,
      botToken: "88:TUV",
      chatId: 6677,
      connectAttemptTimeoutMs: 4000,
      events: { toolExecuting: { enabled: true }, sessionCompleted: { enabled: false } },
    },
  },
};
const ANOT = { version: 1, claude: { pretend: true, sound: false }, codex: { pretend: false, sound: true } };
const PUSHOVER = "PUSHOVER_TOKEN='appT0ken'\nPUSHOVER_USER='userK3y'\n";
const SECRETS = /barkKey7|77:QRS|88:TUV|appT0ken|userK3y/;

async function imports(box, ...args) {
  const { code, stdout, stderr } = await box.beckon(["import", ...args]);
  assert.equal(code, 0, stdout + stderr);
  assert.doesNotMatch(stdout, SECRETS);
  assert.deepEqual(configOf(box).problems, []);
  return stdout;
}

Deno.test("a codex-push-hooks file works where it is, and means the same once imported", async () => {
  await using box = sandbox();
  const original = box.write(".codex/codex-push-hooks/notify.json", PUSH_HOOKS);
  const inPlace = configOf(box);
  assert.deepEqual(inPlace.channels.map(({ type, delay }) => `${type} ${delay}`), [
    "desktop 4",
    "bark 20",
    "telegram 6",
    "feishu 240",
  ]);
  assert.deepEqual(kindsOf(inPlace.channels[0]), ["approval", "question", "idle"]);
  assert.deepEqual([inPlace.rateLimit, channelOf(inPlace, "feishu").settings.format], [25, "text"]);
  await imports(box);
  assert.deepEqual(configOf(box), { ...inPlace, path: box.configFile, stamps: configOf(box).stamps });
  assert.equal(Deno.readTextFileSync(original), PUSH_HOOKS);
  if (Deno.build.os === "windows") return;
  assert.equal(Deno.statSync(box.configFile).mode & 0o777, 0o600);
  assert.equal(Deno.statSync(`${box.home}/.config/beckon`).mode & 0o777, 0o700);
});

Deno.test("codex-notifier's events, overrides and templates keep their meaning", async () => {
  await using box = sandbox();
  assert.match(await imports(box, box.write("config.json", NOTIFIER)), /left out.*connectAttemptTimeoutMs/);
  const config = configOf(box);
  const [desktop, telegram] = config.channels;
  const notices = ["session_started", "interrupted", "compacted", "subagent_started", "subagent_done"];
  assert.deepEqual(kindsOf(desktop), ["approval", "question", "idle", "done", "failed", ...notices]);
  assert.deepEqual(kindsOf(telegram), ["approval", "question", "idle", "failed", ...notices, "tool_started"]);
  assert.deepEqual([telegram.settings.bot_token, telegram.settings.chat_id], ["88:TUV", "6677"]);
  assert.deepEqual([desktop.events.done.message, telegram.events.question.message], [
    "Over to you",
    "Asks: {{question}}",
  ]);
  assert.deepEqual([config.locale, config.workspace], ["ko", "attic"]);
});

Deno.test("every predecessor is found, the desktop stays on, and a second import changes nothing", async () => {
  await using box = sandbox();
  box.write(".codex/pushover.env", PUSHOVER);
  box.write(".config/agent_notifications/a-notifications.json", ANOT);
  await imports(box, "--dry-run");
  assert.equal(configOf(box).path, undefined);
  await imports(box);
  const config = configOf(box);
  assert.deepEqual(namesOf(config), ["desktop", "pushover"]);
  const { app_token, user_key } = channelOf(config, "pushover").settings;
  assert.deepEqual([app_token, user_key], ["appT0ken", "userK3y"]);
  assert.deepEqual(config.agents, {
    claude: { enabled: true, icon: true, sound: false },
    codex: { enabled: true, icon: true, sound: true },
  });
  const text = Deno.readTextFileSync(box.configFile);
  assert.match(await imports(box), /Nothing was changed/);
  assert.equal(Deno.readTextFileSync(box.configFile), text);
});

Deno.test("importing beside a predecessor's file that is in use keeps its channels and its secrets", async () => {
  await using box = sandbox();
  box.write(".claude/hooks/notify.json", PUSH_HOOKS.replace("barkKey7", "${BARK}"));
  box.write(".claude/hooks/secrets.env", "BARK=barkKey7\nOTHER=1\n");
  await imports(
    box,
    box.write("keys.env", `\ufeff# mine\r\n${PUSHOVER.replaceAll("\n", "\r\n").replace(/^/, "export ")}`),
  );
  const config = configOf(box);
  assert.deepEqual([config.path, namesOf(config)], [box.configFile, [
    "macos",
    "bark",
    "telegram",
    "pushover",
    "feishu",
  ]]);
  assert.equal(channelOf(config, "pushover").settings.app_token, "appT0ken");
  assert.equal(Deno.readTextFileSync(`${box.home}/.config/beckon/secrets.env`), "BARK='barkKey7'\n");
});

Deno.test("an import changes none of the person's settings, and loses no credential", async () => {
  await using box = sandbox(`{
  // mine
  "locale": "zh",
  "channels": { "telegram": { "bot_token": "1:own", "chat_id": 1 } }
}`);
  const before = channelOf(configOf(box), "telegram");
  assert.match(await imports(box, box.write("config.json", NOTIFIER)), /telegram-2 \(switched off/);
  const config = configOf(box);
  assert.deepEqual([channelOf(config, "telegram"), config.locale, config.workspace], [before, "zh", "attic"]);
  assert.deepEqual(namesOf(config), ["telegram", "desktop"]);
  assert.equal(channelOf(config, "desktop").events.done.message, "Over to you");
  assert.match(Deno.readTextFileSync(box.configFile), /\/\/ mine.*88:TUV/s);
});

Deno.test("a file that cannot be imported is refused with the cause, and nothing is written", async () => {
  await using box = sandbox();
  for (
    const [name, content, cause] of [
      ["a.env", "PUSHOVER_TOKEN=appT0ken\n", /PUSHOVER_USER is not set/],
      ["b.env", PUSHOVER.replace("appT0ken", "replace with your token"), /example's text/],
      ["c.env", PUSHOVER.replace("userK3y'", "userK3y"), /check its quotes/],
      ["d.json", PUSH_HOOKS.slice(0, -3), /line 9/],
      ["e.json", { name: "something else" }, /holds no settings/],
    ]
  ) {
    const { code, stdout } = await box.beckon(["import", box.write(name, content)]);
    assert.equal(code, 1);
    assert.match(stdout, cause);
    assert.doesNotMatch(stdout, SECRETS);
  }
  assert.equal(configOf(box).path, undefined);
});

Deno.test("a broken file of our own, and a predecessor's named outright, are never written to", async () => {
  await using box = sandbox("{ broken");
  const source = box.write("pushover.env", PUSHOVER);
  assert.equal((await box.beckon(["import", source])).code, 1);
  assert.equal(Deno.readTextFileSync(box.configFile), "{ broken");
  Deno.removeSync(box.configFile);
  box.env.CC_NOTIFY_CONFIG = box.write("theirs.json", PUSH_HOOKS);
  assert.match(await imports(box, source), /unset CC_NOTIFY_CONFIG/);
  assert.equal(Deno.readTextFileSync(box.env.CC_NOTIFY_CONFIG), PUSH_HOOKS);
  assert.equal(namesOf(configOf(box)).length, 5);
});
