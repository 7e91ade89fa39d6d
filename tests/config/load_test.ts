import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { set } from "../../lib/base/jsonc.ts";
import { configCache } from "../../lib/config/read/cache.ts";
import { parseVariables } from "../../lib/config/read/secrets.ts";
import { migrated } from "../../lib/config/read/source.ts";
import { channelOf, kindsOf, load, namesOf, problemsOf } from "./support.ts";

const ALERTS = ["approval", "question", "idle", "done", "failed"];
const ntfy = { topic: "t0pic", server: "http://127.0.0.1:8" };
const slack = { webhook: "http://127.0.0.1:8/services/s3cr3tpath" };

Deno.test("a file with no channels gives the desktop and the defaults", () => {
  for (const content of [{}, { channels: {} }, "// nothing yet\n"]) {
    const { channels: [desktop, ...others], ...general } = load(content);
    assert.deepEqual([desktop.type, desktop.delay, desktop.burst, kindsOf(desktop), others], [
      "desktop",
      3,
      5,
      ALERTS,
      [],
    ]);
    const { rateLimit, awayAfter, minTurn, completion, locale, privacy, problems } = general;
    assert.deepEqual([rateLimit, awayAfter, minTurn, completion, locale, privacy], [
      10,
      120,
      0,
      "turn",
      "en",
      "normal",
    ]);
    assert.deepEqual(problems, []);
  }
});

Deno.test("only listed channels are used, and a listed one is on unless it says otherwise", () => {
  const config = load({
    channels: { ntfy, team: { type: "slack", ...slack }, bark: { enabled: false }, speech: true },
  });
  assert.deepEqual(config.channels.map(({ name, type, delay }) => [name, type, delay]), [
    ["ntfy", "ntfy", 15],
    ["team", "slack", 300],
    ["speech", "speech", 3],
  ]);
  assert.deepEqual(config.problems, []);
});

Deno.test("switching every channel off is silence, but breaking every channel is not", () => {
  assert.deepEqual(namesOf(load({ channels: { desktop: false, ntfy: { enabled: false } } })), []);
  assert.deepEqual(namesOf(load({ channels: { desktop: false, ntfy: {} } })), ["desktop"]);
  assert.deepEqual(namesOf(load({ channels: [ntfy] })), ["desktop"]);
});

Deno.test("one bad channel disables only itself, and the problem names the fix", () => {
  for (
    const [bad, fix] of [
      [{ bark: {} }, /channels\.bark\.key is missing/],
      [{ slack: { webhook: "hooks.example/s3cr3tpath" } }, /webhook must be an address/],
      [{ telegarm: {} }, /did you mean "telegram"/],
      [{ team: slack }, /needs a "type"/],
      [{ team: { type: "slak", ...slack } }, /did you mean "slack"/],
      [{ slack: slack.webhook }, /must be an object/],
      [{ slack: { ...slack, enabled: "flase" } }, /not clear whether it should be on/],
      [{ slack: { webhook: "${NOWHERE}" } }, /add NOWHERE=… to secrets\.env/],
    ]
  ) {
    const config = load({ channels: { ...bad, ntfy } });
    assert.deepEqual(namesOf(config), ["ntfy"]);
    assert.match(config.problems.find(({ scope }) => scope === "channel").text, fix);
    assert.doesNotMatch(problemsOf(config), /s3cr3t/);
  }
});

Deno.test("a misspelt server or switch never sends messages astray", () => {
  for (const typo of [{ sever: ntfy.server }, { url: ntfy.server }, { enabeld: false }, { disabled: true }]) {
    const config = load({ channels: { ntfy: { topic: "t", ...typo } } });
    assert.deepEqual(namesOf(config), ["desktop"]);
    assert.match(problemsOf(config), /^channel: .*did you mean "(server|enabled)"/);
  }
});

Deno.test("a misspelt or bad setting is reported, and costs no alert", () => {
  const config = load({
    channels: { ntfy: { ...ntfy, dealy: 1, token: "$TOKEN", when: "soon", events: ["aproval"] } },
    rate_limt: 1,
    away_after: -1,
    bark: {},
    agents: { codx: { sound: false }, claude: { sond: false } },
    events: { done: { message: "{{sumary}}" }, toolExecuting: true, Compacted: true },
  });
  assert.deepEqual(kindsOf(channelOf(config, "ntfy")), ALERTS);
  assert.deepEqual([config.awayAfter, channelOf(config, "ntfy").when], [120, "always"]);
  for (const word of ["delay", "approval", "rate_limit", "codex", "sound", "summary", "tool_started", "compacted"]) {
    assert.match(problemsOf(config), new RegExp(`^setting: .*did you mean "${word}"`, "m"));
  }
  assert.match(problemsOf(config), /token is taken as it is/);
  assert.match(problemsOf(config), /"bark" belongs inside "channels"/);
});

Deno.test("an unreadable privacy setting gives the more private choice", () => {
  assert.equal(load({ privacy: "minimul" }).privacy, "minimal");
});

Deno.test("a file as people save and type it means the same as a clean one", () => {
  const clean = load({
    channels: { telegram: { delay: 90, bot_token: "1:A", chat_id: "-100123456789012345678", when: "away" } },
    quiet_hours: "23:00-07:00",
    locale: "zh",
    agents: { claude: { sound: false } },
  });
  const typed = load([
    "\ufeff// mine",
    '{ "$schema": "x", "_note": 1, /* and so on */',
    '\u00a0"channels": { "telegram": { "Enabled": "yes", "delay": "1m30s", "botToken": " 1:A ", "thread_id": null,',
    '\t"chat_id": -100123456789012345678, "when": "Away", "server": "", }, },',
    '"quietHours": "11pm – 7am", "locale": "zh-CN", "proxy": false, "rate_limit": "10.0",',
    '"agents": { "Claude Code": { "sound": 0 } }, }',
  ].join("\r\n"));
  assert.deepEqual(typed, clean);
  assert.deepEqual([clean.problems, clean.quietHours], [[], { from: 1380, to: 420 }]);
});

Deno.test("a broken file falls back to the desktop, and names the place but not the text", () => {
  for (
    const [content, cause] of [
      ['{\n  "workspace": "s3cr3t"\n  "locale": "en"\n}', /line 3, column 3: a comma is missing/],
      ['{ "workspace": s3cr3t }', /line 1, column 16: names and text need double quotes/],
      ["{ “workspace”: “s3cr3t” }", /straight double quotes/],
      ['{ "workspace": "C:\\s3cr3t" }', /backslash/],
      ['{ "workspace": "s3cr3t', /closing quote/],
      ["# s3cr3t\n{}", /starts with \/\//],
      ["[]", /one object/],
      [" \n", /it is empty/],
      [new Uint8Array([0x7b, 0, 0x7d, 0]), /save it as UTF-8/],
      [`{ "workspace": "${"x".repeat(1 << 20)}" }`, /limit of 1 MB/],
      [`{"a":${"[".repeat(200_000)}`, /nested too deeply/],
    ]
  ) {
    const config = load(content);
    assert.deepEqual([namesOf(config), config.problems.map(({ scope }) => scope)], [["desktop"], ["file"]]);
    assert.match(problemsOf(config), cause);
    assert.doesNotMatch(problemsOf(config), /s3cr3t/);
  }
});

Deno.test("bytes that are not UTF-8 are harmless in a comment, and reported in a value", () => {
  const latin1 = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
  assert.deepEqual(load(latin1('{ // café\n"locale": "ko" }')), load({ locale: "ko" }));
  assert.match(problemsOf(load(latin1('{ "workspace": "café" }'))), /workspace has bytes that are not UTF-8/);
});

Deno.test("a key given twice is reported, and two blocks of channels both count", () => {
  const config = load('{ "channels": { "speech": {} },\n"channels": { "terminal": { "delay": 1, "delay": 2 } } }');
  assert.deepEqual(config.channels.map(({ name, delay }) => [name, delay]), [["speech", 3], ["terminal", 2]]);
  assert.match(problemsOf(config), /channels\.terminal\.delay is given again at line 2/);
});

Deno.test("a reference reads secrets.env, and never the environment", () => {
  const webhook = { url: "http://127.0.0.1:8/${A}", headers: { "x-key": "${B} $${B} ${C} ${D}" } };
  const secrets = "\ufeffA=file\r\n# a comment\r\nexport B='b#$1'\r\nC=\"c d\" # why\r\nD=p#w\r\n";
  const { settings } = load({ channels: { webhook } }, { env: { A: "env" }, secrets }).channels[0];
  assert.deepEqual([settings.url, settings.headers], ["http://127.0.0.1:8/file", { "x-key": "b#$1 ${B} c d p#w" }]);
  assert.match(problemsOf(load({ channels: { webhook } }, { env: { A: "env" } })), /^channel: .*\$\{A\} is not set/);
});

Deno.test("a channel's events override the global ones, as a list or as a map", () => {
  const config = load({
    events: { done: { enabled: false, message: "Finished" }, compacted: true, tool_done: { match: "^Bash$" } },
    channels: {
      desktop: {},
      speech: { events: ["notification"] },
      terminal: { events: ["Stop", "interrupted"] },
      ntfy: { ...ntfy, events: { done: true, idle: true, notification: false, tool_done: { enabled: false } } },
    },
  });
  assert.deepEqual(config.channels.map(kindsOf), [
    ["approval", "question", "idle", "failed", "compacted", "tool_done"],
    ["approval", "question", "idle"],
    ["done", "failed", "interrupted"],
    ["idle", "done", "failed", "compacted"],
  ]);
  assert.equal(channelOf(config, "ntfy").events.done.message, "Finished");
  assert.deepEqual(channelOf(config, "desktop").events.tool_done.match, /^Bash$/);
});

Deno.test("burst is capped by the service's own limit, and the webhook has none", () => {
  const config = load({
    burst: 7,
    retry: false,
    channels: { ntfy, dingtalk: { ...slack, burst: 0, retry: true }, webhook: { url: ntfy.server } },
  });
  assert.deepEqual(config.channels.map(({ burst, retry }) => [burst, retry]), [[7, false], [20, true], [
    Infinity,
    false,
  ]]);
});

Deno.test("a channel's own settings are as forgiving as the file's", () => {
  const { channels: [it], problems } = load({ channels: { ntfy: { ...ntfy, timeout: "30s", priority: " 5" } } });
  assert.deepEqual([it.settings.timeout, it.settings.priority, problems], [30, 5, []]);
});

Deno.test("an older format is migrated with its comments, once", () => {
  const migrations = [(text) => set(text, ["workspace"], "two"), (text) => set(text, ["locale"], "ko")];
  const { text, root } = migrated('// mine\n{ "format_version": 2 }', migrations);
  assert.deepEqual(root, { format_version: 3, locale: "ko" });
  assert.match(text, /^\/\/ mine/);
  assert.equal(migrated(text.replace("ko", "zh"), migrations).root.locale, "zh");
  assert.equal(migrated("{}", migrations).root.workspace, "two");
  assert.deepEqual(load({ format_version: 1 }), load({}));
});

Deno.test("UTF-16 with a byte order mark, as PowerShell writes it, means the same as UTF-8", () => {
  const text = '{ "workspace": "阁楼" }\r\n';
  const bytes = Buffer.from(`\ufeff${text}`, "utf16le");
  assert.deepEqual([load(bytes), load(Buffer.from(bytes).swap16())], [load(text), load(text)]);
});

Deno.test("the terminal stands in for the desktop in a session that has no display", {
  ignore: Deno.build.os !== "linux",
}, () => {
  const bus = { DBUS_SESSION_BUS_ADDRESS: "unix:path=/nowhere" };
  const sessions = [{}, { ...bus, SSH_TTY: "/dev/pts/9" }, bus, { WAYLAND_DISPLAY: "w" }, {
    WSL_DISTRO_NAME: "Debian",
  }];
  const types = sessions.map((env) => load({}, { env: { DISPLAY: undefined, ...env } }).channels[0].type);
  assert.deepEqual(types, ["terminal", "terminal", "desktop", "desktop", "desktop"]);
  assert.deepEqual(namesOf(load({ channels: { desktop: {} } }, { env: { DISPLAY: undefined } })), ["desktop"]);

  const config = configCache(() => {}, () => 0);
  const typeFor = (env) =>
    config({ config: { folder: "/nowhere", file: "/nowhere/a" }, place: { env } }).channels[0].type;
  assert.deepEqual([{}, { DISPLAY: "none" }, {}].map(typeFor), ["terminal", "desktop", "terminal"]);
});

Deno.test("a line of secrets.env means the same however it was typed or pasted", () => {
  const lines = [
    "A=p#w'd",
    "A=“p#w'd”",
    '$env:A = "p#w\'d"',
    "set A=p#w'd",
    "A\u00a0=\u00a0p#w'd\u00a0",
    "export A=p#w'd # why",
  ];
  for (const line of lines) assert.deepEqual({ ...parseVariables(`${line}\nB=2`) }, { A: "p#w'd", B: "2" }, line);
});

Deno.test("false switches watching and headless runs off", () => {
  assert.deepEqual(load({ watching: false, headless: false }), load({ watching: 0, headless: "off" }));
});
