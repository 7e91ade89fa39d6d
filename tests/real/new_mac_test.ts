// No real Mac is used: see rig/mac.ts.
import assert from "node:assert/strict";
import { finishTurn } from "../install/installed.ts";
import { sandbox, until } from "../support/sandbox.ts";
import { newMac } from "./rig/mac.ts";
import { ntfy } from "./rig/ntfy.ts";
import { debian } from "./rig/parts.ts";
import { tmux } from "./rig/tmux.ts";
import { answering } from "./rig/wizard.ts";

Deno.test("a new Mac user's first ten minutes", async (t) => {
  await debian("zsh");
  await using phone = await ntfy();
  await using box = sandbox();
  const mac = await newMac(box);
  await using terminal = await tmux(box);
  const inNewTerminal = (...words) => ["zsh", "-ic", words.join(" ")];
  const beckon = (...words) => box.run(inNewTerminal("beckon", ...words));
  const desktopFinding = async () =>
    JSON.parse((await beckon("doctor", "--json")).stdout).findings.find(({ text }) => text.startsWith("desktop:"));
  async function finishTurnAndWait(session) {
    const fates = () => box.history().filter(({ channel, id }) => channel === "desktop" && id).length;
    const before = fates();
    await finishTurn(box, "claude", session);
    await until("the banner's fate", () => fates() > before);
    await box.settled();
  }
  async function startBannerTest() {
    const person = await answering(terminal, inNewTerminal("beckon setup"));
    await person.choose("What would you like", "Desktop");
    await person.choose("desktop", "Send a test");
    return person;
  }
  async function confirmBanner(person) {
    await person.reply("Did you see a banner");
    await person.choose("What would you like", "Nothing more");
    assert.equal(await person.exited(), 0);
  }
  let pathLine;

  await t.step("the first banner does not show, the install gives the cure, and an iPhone is added", async () => {
    const person = await answering(terminal, [...mac.downloaded, "install", "claude"]);
    await person.reply("Install Beckon");
    await person.choose("Did you see a banner", "No");
    await person.choose("Show it again", "No");
    await person.choose("Which phone", "iPhone, through");
    await person.reply("server's address", phone.url);
    await person.reply("Only when you are away");
    await person.reply("Is the test message");
    assert.equal(await person.exited(), 0);
    const text = await person.text();
    assert.deepEqual(mac.banners(), []);
    assert.match(text, /Open Script Editor, run the line display notification "Hello"/);
    assert.equal((await phone.messages(/Topic +(\S+)/.exec(text)[1])).length, 1);
    pathLine = /^ +(printf .*)$/m.exec(await person.all())[1];
  });

  await t.step("there is no beckon command until the printed line is pasted", async () => {
    box.write(".zshrc", "# A last line with no end");
    assert.equal((await beckon("--version")).code, 127);
    assert.match((await box.run(inNewTerminal(`${pathLine}; beckon --version`))).stdout, /^beckon \d/);
    assert.match((await beckon("--version")).stdout, /^beckon \d/);
  });

  await t.step("while nothing shows, no command gives the banner a tick or calls it sent", async () => {
    box.configure({ channels: { desktop: { delay: 0, timeout: 2 } } });
    await finishTurnAndWait("unseen");
    const [why, test] = [(await beckon("why")).stdout, (await beckon("test")).stdout];
    assert.match(why, /desktop: handed over/);
    assert.match(test, /^\? desktop: handed over[^]*Open Script Editor/);
    const { level, fix } = await desktopFinding();
    assert.deepEqual([level, /Open Script Editor/.test(fix), mac.banners()], ["warning", true, []]);
  });

  await t.step("once Script Editor is allowed and the person has seen a banner, doctor is content", async () => {
    const person = await startBannerTest();
    await person.choose("Did you see a banner", "No");
    mac.allowScriptEditor();
    await person.reply("Show it again");
    await confirmBanner(person);
    await finishTurnAndWait("seen");
    assert.match(mac.banners().at(-1), /^osascript .*Task complete/);
    assert.equal((await desktopFinding()).level, "ok");
  });

  await t.step("a new terminal-notifier that waits for the person is named, with its cure", async () => {
    mac.installNotifier();
    await finishTurnAndWait("waiting");
    const { level, text, fix } = await desktopFinding();
    assert.equal(level, "fault");
    assert.match(text, /macOS's question about its notifications/);
    assert.match(fix, /Allow terminal-notifier in System Settings.*-diagnose/);
  });

  await t.step("its refusal is not hidden by osascript, which still shows the alert", async () => {
    mac.answerForNotifier("denied");
    const before = mac.banners().length;
    await finishTurnAndWait("denied");
    assert.equal(mac.banners().length, before + 1);
    const { level, text } = await desktopFinding();
    assert.deepEqual([level, /terminal-notifier is not allowed/.test(text)], ["warning", true]);
  });

  await t.step("the test banner outwaits the channel's timeout while the system's question is open", async () => {
    mac.forgetAnswerForNotifier();
    const person = await startBannerTest();
    await person.waitFor(/If macOS asks, allow it\.\.\. ([3-9]|\d\d) s/);
    mac.answerForNotifier("allowed");
    await confirmBanner(person);
    assert.match(mac.banners().at(-1), /^terminal-notifier .*TEST/);
    assert.equal((await desktopFinding()).level, "ok");
  });
});
