// The wizard in a real terminal of 80 by 24, against a real ntfy.
import assert from "node:assert/strict";
import { channelOf, configOf, namesOf } from "../config/support.ts";
import { receiver, ROOT, sandbox } from "../support/sandbox.ts";
import { ntfy } from "./rig/ntfy.ts";
import { freePort } from "./rig/service.ts";
import { tmux } from "./rig/tmux.ts";
import { answering, scan } from "./rig/wizard.ts";

const MENU = "What would you like";
const wizard = (terminal) => answering(terminal, [Deno.execPath(), "run", "-A", `${ROOT}scripts/main.ts`, "setup"]);
const kindsOf = ({ events }) => Object.keys(events).filter((kind) => events[kind].enabled);

async function finish(setup) {
  await setup.choose(MENU, "Nothing more");
  assert.equal(await setup.exited(), 0);
}

Deno.test("an Android phone gets a QR code that opens the app, at the topic that holds the test message", async () => {
  await using server = await ntfy();
  await using box = sandbox();
  await using terminal = await tmux(box);
  const setup = await wizard(terminal);
  await setup.reply(MENU);
  await setup.choose("Which phone", "Android, through");
  await setup.reply("server's address");
  await setup.waitFor("It is missing");
  await setup.reply("server's address", server.url);
  await setup.reply("Only when you are away");
  await setup.at("Install the ntfy app and scan this");
  const [, host, topic] = /^ntfy:\/\/(.*)\/(beckon-\w{16})\?secure=false$/.exec(await scan(await setup.screen(), box));
  await setup.reply("Is the test message");
  await finish(setup);

  assert.equal(`http://${host}`, server.url);
  assert.deepEqual((await server.messages(topic)).map(({ title }) => title.includes("TEST")), [true]);
  const config = configOf(box);
  const { when, withdraw } = channelOf(config, "ntfy");
  assert.deepEqual([namesOf(config).at(-1), namesOf(config).length, config.problems], ["ntfy", 2, []]);
  assert.deepEqual({ when, withdraw }, { when: "away", withdraw: true });
  assert.equal(Deno.statSync(box.configFile).mode & 0o777, 0o600);
});

Deno.test("an iPhone gets the topic to type and no take-backs, after a wrong address and a login are mended", async () => {
  await using server = await ntfy({ login: { user: "me", password: "pw" } });
  await using box = sandbox();
  await using terminal = await tmux(box);
  const setup = await wizard(terminal);
  await setup.reply(MENU);
  await setup.choose("Which phone", "iPhone, through");
  await setup.reply("server's address", `http://127.0.0.1:${freePort()}`);
  await setup.choose("Only when you are away", "No");
  await setup.reply("Check the address");
  await setup.reply("server's address", server.url);
  await setup.reply("Enter an access token");
  await setup.reply("An access token", server.token);
  await setup.at("Is the test message");
  const screen = await setup.screen();
  await setup.choose("Is the test message", "No");
  await setup.reply("Send it again");
  await setup.reply("Is the test message");
  await finish(setup);

  assert.match(screen, /Install the ntfy app from the App Store/);
  assert.doesNotMatch(await setup.all(), /█|tk_/);
  assert.equal((await server.messages(/Topic +(\S+)/.exec(screen)[1])).length, 2);
  const { when, withdraw } = channelOf(configOf(box), "ntfy");
  assert.deepEqual({ when, withdraw }, { when: "always", withdraw: false });
});

Deno.test("by default a team chat hears only of approvals, questions and errors, and only when one is away", async () => {
  await using server = receiver(() => new Response("ok"));
  await using box = sandbox();
  await using terminal = await tmux(box);
  const setup = await wizard(terminal);
  await setup.choose(MENU, "Slack");
  await setup.reply("The webhook's address", `${server.url}/hook`);
  await setup.reply("Only when you are away");
  await setup.reply("Only approvals, questions and errors");
  await setup.reply("Change anything else");
  await setup.reply("Send a test");
  await finish(setup);

  const slack = channelOf(configOf(box), "slack");
  assert.deepEqual([slack.when, kindsOf(slack), server.requests.length], [
    "away",
    ["approval", "question", "failed"],
    1,
  ]);
  assert.doesNotMatch(await setup.all(), /◇ +[a-z_]+:/, "no question starts with a key of the file");
});

Deno.test("choosing which events alert keeps each one's own message, and a list stays a list", async () => {
  await using box = sandbox();
  await using terminal = await tmux(box);
  const files = [
    [{ stop: { message: "Over to you" } }, "Over to you"],
    [["approval", "question", "idle", "done", "failed"], undefined],
    [undefined, undefined],
  ];
  for (const [events, message] of files) {
    box.configure({ channels: { speech: {} }, events });
    const setup = await wizard(terminal);
    await setup.choose(MENU, "Which events");
    await setup.at("When should Beckon tell you");
    // Off with "It has finished", and on with "A session starts".
    await setup.press("Down", "Down", "Down", "Space", "Down", "Down", "Space", "Enter");
    await finish(setup);
    const config = configOf(box);
    const [speech] = config.channels;
    assert.deepEqual(kindsOf(speech), ["approval", "question", "idle", "failed", "session_started"]);
    assert.deepEqual([speech.events.failed.message, speech.events.done.message, config.problems], [
      message,
      message,
      [],
    ]);
    assert.equal(Array.isArray(JSON.parse(Deno.readTextFileSync(box.configFile)).events), Array.isArray(events));
  }
});

Deno.test("a wrong token is explained and can be mended, never shows, and comments and links survive", async () => {
  await using server = await ntfy({ login: { user: "me", password: "pw" } });
  await using box = sandbox();
  const text = (token, delay) =>
    `// mine\n{\n  "channels": {\n    "ntfy": {\n      "server": "${server.url}", // attic\n      "topic": "alerts",\n` +
    `      "token": "${token}",\n      "delay": ${delay} // enough\n    }\n  }\n}\n`;
  const real = box.write("dotfiles/notify.json", text("tk_stale", 20));
  Deno.mkdirSync(`${box.home}/.config/beckon`, { recursive: true });
  Deno.symlinkSync(real, box.configFile);
  await using terminal = await tmux(box);
  const setup = await wizard(terminal);
  await setup.choose(MENU, "ntfy");
  await setup.choose("ntfy", "Send a test");
  await setup.choose("Enter an access token", "No");
  await setup.choose(MENU, "ntfy");
  assert.match(await setup.all(), /Test failed: .*401/);
  await setup.reply("ntfy");
  await setup.reply("The topic");
  await setup.reply("An access token", server.token);
  await setup.reply("Only when you are away");
  await setup.choose("Change anything else", "Delay");
  await setup.reply("How long", "soon");
  await setup.waitFor("must be seconds");
  await setup.press("C-u");
  await setup.reply("How long", "45");
  await setup.reply("Change anything else");
  await setup.reply("Send a test");
  await setup.reply("Is the test message");
  await finish(setup);

  assert.equal((await server.messages("alerts")).length, 1);
  assert.equal(Deno.readTextFileSync(real), text(server.token, 45));
  assert.ok(Deno.lstatSync(box.configFile).isSymlink);
  assert.doesNotMatch(await setup.all(), /tk_/);
});

Deno.test("Ctrl-C at any step leaves the file as it was, or with the finished channel added", async () => {
  await using server = await ntfy();
  const before = '{\n  // mine\n  "channels": {\n    "speech": { "delay": 9 }\n  }\n}\n';
  await using box = sandbox();
  await using terminal = await tmux(box);
  const steps = [
    ["reply", MENU],
    ["choose", "Which phone", "Android, through"],
    ["reply", "server's address", server.url],
    ["reply", "Only when you are away"],
    ["reply", "Is the test message"],
  ];
  for (const [index, [, question]] of steps.entries()) {
    box.configure(before);
    const setup = await wizard(terminal);
    for (const [how, ...step] of steps.slice(0, index)) await setup[how](...step);
    await setup.at(question);
    await setup.press("C-c");
    assert.equal(await setup.exited(), 130);
    assert.equal(await setup.show("#{cursor_flag}"), "1");
    if (index < steps.length - 1) assert.equal(Deno.readTextFileSync(box.configFile), before);
    // The phone may have subscribed by now, so the topic on the screen has to be the saved one.
    else assert.ok((await setup.all()).includes(channelOf(configOf(box), "ntfy").settings.topic));
    assert.equal(channelOf(configOf(box), "speech").delay, 9);
  }
});

Deno.test("the wizard takes over a predecessor's settings, and edits only its own copy", async () => {
  await using box = sandbox();
  const original = '{ "channels": { "macos": { "enabled": true } } }';
  const theirs = box.write(".claude/hooks/notify.json", original);
  box.write(".codex/pushover.env", "PUSHOVER_TOKEN=abc\nPUSHOVER_USER=def\n");
  await using terminal = await tmux(box);
  const setup = await wizard(terminal);
  await setup.reply("Take them over");
  await setup.choose(MENU, "macos");
  await setup.choose("macos", "Switch it off");
  await finish(setup);
  assert.deepEqual(namesOf(configOf(box)), ["pushover"]);
  assert.equal(Deno.readTextFileSync(theirs), original);
});
