// The wizard in a real terminal of 80 by 24, against a real ntfy.
import assert from "node:assert/strict";
import { run } from "../../lib/base/run.ts";
import { channelOf, configOf, namesOf } from "../config/support.ts";
import { ROOT, sandbox, until } from "../support/sandbox.ts";
import { ntfy } from "./rig/ntfy.ts";
import { debian } from "./rig/parts.ts";
import { tmux } from "./rig/tmux.ts";

/** Starts the wizard. `reply` waits until the open prompt is the expected one, types, and presses Enter. */
async function wizard(terminal) {
  // A shell stays behind, since tmux resets a dead pane and would hide what state the wizard left the terminal in.
  const shell = ["sh", "-c", '"$@"; echo "exit $?."; cat', "sh"];
  const command = [...shell, Deno.execPath(), "run", "-A", `${ROOT}scripts/main.ts`, "setup"];
  const pane = await terminal.open(command, { width: 80, height: 24 });
  const at = (prompt) => pane.waitFor(new RegExp(`[◆▲] +${prompt}`));
  async function reply(prompt, text = "") {
    await at(prompt);
    if (text) await pane.type(text);
    await pane.press("Enter");
  }
  async function choose(prompt, label) {
    await at(prompt);
    const selected = async () => /● (.*)/.exec((await pane.screen()).split("◆").at(-1))?.[1];
    for (let now; !(now = await until("a selection", selected)).startsWith(label);) {
      await pane.press("Down");
      await until("the selection to move", async () => await selected() !== now);
    }
    await pane.press("Enter");
  }
  async function exited() {
    await pane.waitFor(/exit \d+\./);
    return Number(/exit (\d+)/.exec(await pane.screen())[1]);
  }
  return {
    ...pane,
    exited,
    at,
    reply,
    choose,
    all: () => terminal.command("capture-pane", "-p", "-J", "-S", "-", "-t", pane.id),
  };
}

/** Reads the QR code on a screen with a real decoder. */
async function scan(screen, box) {
  await debian("zbar-tools");
  const lines = screen.split("\n").map((line) => /[█▀▄].*[█▀▄]/.exec(line)?.[0]).filter(Boolean);
  const rows = lines.flatMap((line) =>
    ["█▀", "█▄"].map((light) => [...line].map((cell) => light.includes(cell) ? 255 : 0))
  );
  const scaled = (items) => items.flatMap((item) => Array(6).fill(item));
  const pixels = scaled(rows.map((row) => scaled(row).join(" ")));
  const image = box.write("code.pgm", `P2 ${rows[0].length * 6} ${pixels.length} 255\n${pixels.join("\n")}\n`);
  return (await run(["zbarimg", "--quiet", "--raw", "--nodbus", image], { timeout: 30_000 })).stdout.trim();
}

Deno.test("from an empty home, the wizard gets a test message to the topic in its QR code", async () => {
  await using server = await ntfy();
  await using box = sandbox();
  await using terminal = await tmux(box);
  const setup = await wizard(terminal);
  await setup.reply("Choose a channel");
  await setup.reply("server", server.url);
  await setup.reply("topic");
  await setup.reply("token");
  await setup.reply("delay");
  await setup.reply("Change more");
  await setup.at("Send a test");
  const [, topic] = /^http:.*\/(beckon-\w{16})$/.exec(await scan(await setup.screen(), box));
  await setup.press("Enter");
  await setup.reply("Choose a channel");
  assert.equal(await setup.exited(), 0);

  assert.match(await setup.all(), /Test sent: published/);
  assert.deepEqual((await server.messages(topic)).map(({ title }) => title.includes("TEST")), [true]);
  const config = configOf(box);
  assert.deepEqual([namesOf(config), config.problems], [["desktop", "ntfy"], []]);
  assert.equal(Deno.statSync(box.configFile).mode & 0o777, 0o600);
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
  await setup.choose("Choose a channel", "ntfy");
  await setup.choose("ntfy", "Send a test");
  await setup.choose("Choose a channel", "ntfy");
  assert.match(await setup.all(), /Test failed: .*401/);
  await setup.reply("ntfy");
  await setup.reply("server");
  await setup.reply("topic");
  await setup.reply("token", server.token);
  await setup.reply("delay", "soon");
  await setup.waitFor("must be seconds");
  await setup.press("C-u");
  await setup.reply("delay", "45");
  await setup.reply("Change more");
  await setup.reply("Send a test");
  await setup.reply("Choose a channel");
  assert.equal(await setup.exited(), 0);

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
  const steps = [["Choose a channel"], ["server", server.url], ["topic"], ["token"], ["delay"], ["Change more"], [
    "Send a test",
  ]];
  for (const [index, [prompt]] of steps.entries()) {
    box.configure(before);
    const setup = await wizard(terminal);
    for (const step of steps.slice(0, index)) await setup.reply(...step);
    await setup.at(prompt);
    await setup.press("C-c");
    assert.equal(await setup.exited(), 130);
    assert.equal(await setup.show("#{cursor_flag}"), "1");
    if (prompt !== "Send a test") assert.equal(Deno.readTextFileSync(box.configFile), before);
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
  await setup.choose("Choose a channel", "macos");
  await setup.choose("macos", "Switch it off");
  await setup.reply("Choose a channel");
  assert.equal(await setup.exited(), 0);
  assert.deepEqual(namesOf(configOf(box)), ["pushover"]);
  assert.equal(Deno.readTextFileSync(theirs), original);
});
