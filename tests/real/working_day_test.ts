// Five sessions in one folder, on default settings, and a person who uses only the real keyboard and mouse.
import assert from "node:assert/strict";
import { install, installedBeckon } from "../install/installed.ts";
import { sandbox, sleep, until } from "../support/sandbox.ts";
import * as claudeRig from "./rig/claude.ts";
import * as codexRig from "./rig/codex.ts";
import { desktop } from "./rig/desktop.ts";
import { ntfy } from "./rig/ntfy.ts";
import { windowManager } from "./rig/window_manager.ts";

const PHONE_DELAY = 15_000;
const WATCHING = 45_000;

Deno.test("in a working day, the phone gets every unseen wait and nothing that was watched or answered", async () => {
  await using phone = await ntfy();
  await using screen = await desktop();
  await using box = sandbox({ channels: { desktop: {}, ntfy: { server: phone.url, topic: "phone" } } });
  await using person = await windowManager(box, screen);
  await using claude = await claudeRig.claude(box);
  await using codex = await codexRig.codex(box);
  await install(box, "claude", "codex");
  const [[cache, migrate, deploy], [docs, bench]] = await Promise.all([
    (async () => [await claude.tui(), await claude.tui(), await claude.tui()])(),
    (async () => [await codex.sharedTui(), await codex.sharedTui()])(),
  ]);
  const terminals = new Map();
  for (const { server, id } of [cache, docs]) {
    terminals.set(server, await person.xterm([...server.program, "attach-session", "-t", id]));
  }

  const pushes = async () => (await phone.messages("phone")).map(({ title, message }) => `${title}: ${message}`);
  const line = ({ at, id, type, channel = "", summary, reason }) =>
    `${Math.round((at - box.history()[0].at) / 1000)} s ${id} ${type} ${channel} ${summary ?? reason ?? ""}`;
  const history = () => box.history().map(line).join("\n");
  const explained = (error) => Promise.reject(new Error(`${error.message}\nBeckon's history:\n${history()}`));
  const pushed = (text, timeout = 60_000) =>
    until(`"${text}" on the phone`, async () => (await pushes()).some((push) => push.includes(text)), timeout).catch(
      explained,
    );
  const entry = (type, text) => {
    const { id } = box.history().find(({ summary }) => summary?.includes(text)) ?? {};
    return id && box.history().find((each) => each.id === id && type.includes(each.type));
  };
  const logged = (type, text) => until(`"${text}" to be ${type}`, () => entry(type, text)).catch(explained);
  const beckon = async (...args) => (await box.run([...installedBeckon(box, "claude"), ...args])).stdout;
  const isInFront = async (session) =>
    await terminals.get(session.server).isActive() &&
    await session.server.command("list-clients", "-F", "#{pane_id}") === session.id;

  async function turnTo(session) {
    await person.press("shift");
    await session.server.command("switch-client", "-t", session.id);
    await terminals.get(session.server).focus();
  }
  async function ask(session, prompt) {
    await turnTo(session);
    await person.type(prompt);
    await session.waitFor(prompt);
    // An Enter that comes hard on the text is taken for part of a paste.
    await sleep(400);
    await person.press("Return");
  }
  /** Stays at the desk, giving input that reaches no program, until something has happened. */
  async function readUntil(event) {
    let over = false;
    const ending = event.finally(() => over = true);
    while (!over) await Promise.all([person.press("shift"), Promise.race([ending, sleep(1000)])]);
  }
  const answer = (session, key, dialog) =>
    until(`"${dialog}" to be answered`, async () => {
      await person.press(key);
      await sleep(500);
      return !(await session.screen()).includes(dialog);
    });

  // While one answer is being read, the two unseen waits call and that one does not.
  const { promise: after, resolve: finishAll } = Promise.withResolvers();
  await ask(
    migrate,
    claude.script({ ...claudeRig.shell("touch marker", "Run the migration"), after }, { say: "Migrated." }),
  );
  await ask(docs, codex.script({ say: "The docs are rewritten.", after }));
  await ask(cache, claude.script({ say: "The cache is in place.", after }));
  finishAll();
  await readUntil(logged("raised", "The cache"));
  await readUntil(Promise.all([pushed("Run the migration"), pushed("The docs"), sleep(PHONE_DELAY + 2000)]));
  assert.equal(await screen.displayed(), 2);
  assert.match(await beckon("why", entry("raised", "The cache").id), /ntfy: .*watching/);

  // A hotkey leads through the waits, and what has been read or answered ends.
  await person.press("shift");
  await beckon("go");
  await until("the approval to be in front", () => isInFront(migrate));
  await logged("ended", "The cache");
  await answer(migrate, "Return", "Do you want to proceed?");
  await readUntil(logged("raised", "Migrated").then(() => sleep(4000)));
  await screen.pointAtBanner();
  await screen.call("xdotool", "click", "2");
  await until("the clicked session to be in front", () => isInFront(docs));
  await logged("ended", "Migrated");
  await readUntil(sleep(4000));

  // An approval that is answered while watched stays silent through its long command.
  // The scripted model gives both threads one name, so their windows differ only in which one begins to ask.
  const benchmark = { ...codexRig.shell("sleep 25", "May I run the benchmark?"), after: () => sleep(2000) };
  await ask(
    bench,
    codex.script(benchmark, { say: "It is twice as fast." }),
  );
  await logged("ended", "The docs");
  await readUntil(logged("raised", "May I run").then(() => sleep(4000)));
  await answer(bench, "y", "Would you like to run the following command?");

  // A request in front of an empty chair calls within a minute of the last input.
  await ask(deploy, claude.script(claudeRig.shell("touch deployed", "Deploy to staging")));
  const left = Date.now();
  await pushed("twice as fast", 90_000);
  await pushed("Deploy to staging", 90_000);
  assert.ok(await isInFront(deploy));
  const { id } = entry("raised", "Deploy");
  const { at } = box.history().find((each) => each.id === id && each.type === "sent" && each.channel === "ntfy");
  assert.ok(at - left > WATCHING, `It rang after ${at - left} ms`);

  const expected = ["Deploy to staging", "Run the migration", "The docs", "twice as fast"];
  const named = (texts) => texts.map((text) => expected.find((each) => text.includes(each)) ?? text).sort();
  assert.deepEqual(named(await pushes()), expected, history());
  assert.deepEqual(named((await screen.banners()).map(({ body }) => body)), expected, history());
});
