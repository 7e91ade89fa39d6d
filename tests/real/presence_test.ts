import assert from "node:assert/strict";
import { lastInput } from "../../lib/platform/input.ts";
import { terminalOf } from "../../lib/platform/terminal.ts";
import { sandbox, sleep, until } from "../support/sandbox.ts";
import { claude, shell as claudeShell } from "./rig/claude.ts";
import { codex, shell } from "./rig/codex.ts";
import { desktop } from "./rig/desktop.ts";
import { debian } from "./rig/parts.ts";
import { attach, FOCUS, pty } from "./rig/pty.ts";
import { reasonix } from "./rig/reasonix.ts";
import { stage } from "./rig/stage.ts";

const delay = 6;
const finish = { say: "The cache is in place." };
const MOUSE_MOVE = "\x1b[<35;9;9M";
const APPROVAL = /Approval needed/;

/** Waits until an alert is raised and the worker has taken its first look at the terminal. */
async function watching(run, kind) {
  await run.logged("raised", kind);
  await sleep(2000);
}

/** Opens an agent in tmux with a person's terminal attached, and submits a script. Use with `await using`. */
async function seated(run, ...steps) {
  const window = await run.agent.tui();
  await window.server.command("set", "-s", "focus-events", "on", ";", "set", "-g", "mouse", "on");
  const client = await attach(run.box, window.server, window);
  await window.submit(run.agent.script(...steps));
  return { ...client, window };
}

for (const driver of [codex, claude, reasonix]) {
  Deno.test(`${driver.name}: a key in the agent's pane stops the phone`, async () => {
    await using run = await stage(driver, { delay });
    await using person = await seated(run, finish);
    await watching(run, "done");
    await person.send("h");
    await run.logged("cancelled", "done");
    await run.expect();
  });
}

for (const driver of [codex, claude]) {
  Deno.test(`${driver.name}: moving the focus or the mouse, or typing in another pane, does not`, async () => {
    await using run = await stage(driver, { delay });
    await using person = await seated(run, finish);
    const { window } = person;
    const other = await window.server.split(window, ["cat"]);
    await watching(run, "done");
    for (const report of [FOCUS.out, FOCUS.in, MOUSE_MOVE]) {
      await person.send(report);
      await sleep(1200);
    }
    const left = Date.now();
    // The prefix and "o" select the next pane, which tmux reports to the agent as a loss of focus.
    await person.send("\x02o");
    await until("the alert, while the person goes on typing", async () => {
      await person.send("x");
      await sleep(300);
      return (await run.pushes()).length;
    });
    await other.waitFor("xxx");
    assert.ok((await run.logged("sent", "done")).at > left + (delay - 2) * 1000, "the focus report restarts the delay");
    await run.expect(/Task complete/);
  });
}

Deno.test("Codex: approving a long command stops the phone, on a terminal without tmux too", async () => {
  await using run = await stage(codex, { delay });
  const prompt = run.agent.script(shell("sleep 100", "May I run this?"), { after: new Promise(() => {}) });
  await using terminal = await pty(run.box, [...run.agent.command, prompt]);
  await watching(run, "approval");
  await terminal.send(FOCUS.in);
  // On a busy machine the two would come in one read, which proves no key.
  await sleep(1200);
  await terminal.send("y");
  await run.logged("cancelled", "approval");
  await run.expect();
  await terminal.send("\x03");
});

Deno.test("Codex: neither the Enter that sent the prompt nor a loss of focus answers an approval", async () => {
  await using run = await stage(codex, { delay: 4 });
  await using person = await seated(run, shell("true", "May I run this?"));
  await watching(run, "approval");
  await person.send(FOCUS.out);
  await run.pushed();
  await run.expect(APPROVAL);
});

Deno.test("Claude Code: a key that leaves the dialog open only restarts the delay", async () => {
  await using run = await stage(claude, { delay });
  await using person = await seated(run, claudeShell("touch marker"));
  await watching(run, "approval");
  await sleep(1500);
  const pressed = Date.now();
  await person.send("\x1b[B");
  assert.ok((await run.logged("sent", "approval")).at > pressed + (delay - 1.5) * 1000);
  await run.expect(APPROVAL);
});

Deno.test("typing at the shell after a headless run stops nothing, and the terminal is still found", async () => {
  await using run = await stage(codex, { delay: 4 });
  run.configure({ terminal: { delay: 1, protocol: "osc9" } });
  await using terminal = await pty(run.box, ["bash", "--norc"]);
  await terminal.send(
    `codex exec --skip-git-repo-check --dangerously-bypass-hook-trust '${run.agent.script(finish)}'\r`,
  );
  await until("the alert, while the person goes on typing", async () => {
    await terminal.send("x");
    await sleep(300);
    return (await run.pushes()).length;
  });
  await run.expect(/Task complete/);
  assert.ok(terminal.output().includes("\x1b]9;Codex"));
});

Deno.test("every read of a terminal is noticed, though Linux notes only one in eight seconds", async () => {
  await using box = sandbox();
  await using terminal = await pty(box, ["cat"]);
  const place = { pid: terminal.pid, env: {} };
  assert.deepEqual((await terminalOf(place)).devices, [terminal.device]);
  // Of three in a row, at least two fall in the same eight seconds.
  for (let round = 0; round < 3; round++) {
    const since = Date.now();
    await sleep(5);
    assert.equal(await lastInput(place, since), undefined);
    await terminal.send("line\r");
    const input = await until("the input", () => lastInput(place, since), 4000);
    assert.ok(input.at <= Date.now());
  }
});

Deno.test("what the shell reads while the agent is suspended is not input to the agent", async () => {
  await using box = sandbox();
  await using terminal = await pty(box, ["bash", "--norc"]);
  await terminal.send("sh -c 'echo agent $$; exec cat'\r");
  const [, pid] = await until("the agent to start", () => terminal.output().match(/agent (\d+)/));
  await terminal.send("\x1a");
  await until("the agent to stop", () => terminal.output().includes("Stopped"));
  const [place, since] = [{ pid: Number(pid), env: {} }, Date.now()];
  await sleep(5);
  await lastInput(place, since);
  await terminal.send("echo sum $((6 * 7))\r");
  await until("the shell's answer", () => terminal.output().includes("sum 42"));
  assert.equal(await lastInput(place, since), undefined);
});

Deno.test("a key from before an alert and a focus report from after it do not add up to a key", async () => {
  await using box = sandbox();
  // A program's one thread has its name.
  Deno.symlinkSync("/bin/cat", `${box.project}/keyboard`);
  await using terminal = await pty(box, ["sh", "-c", "stty raw -echo; echo ready; exec ./keyboard"]);
  await until("raw mode", () => terminal.output().includes("ready"));
  const place = { pid: terminal.pid, env: {} };
  async function press(bytes) {
    const shown = terminal.output().length;
    await terminal.send(bytes);
    await until("the echo", () => terminal.output().length > shown);
  }
  await press("a");
  const first = Date.now();
  await sleep(5);
  await lastInput(place, first, "keyboard");
  await press("b");
  assert.equal((await lastInput(place, first, "keyboard")).key, true);

  await press("c");
  const second = Date.now();
  // Only in the kernel's next step of eight seconds does the report move the access time past the alert.
  await sleep(8100 - second % 8000);
  await press(FOCUS.out);
  assert.equal((await lastInput(place, second, "keyboard")).key, false);
});

Deno.test('"when": "away" holds the phone while Xvfb gets input, and sends once it is idle', async () => {
  await debian("xdotool");
  await using screen = await desktop({ daemon: false });
  await using run = await stage(codex);
  Object.assign(run.box.env, screen.env);
  run.configure({ ntfy: { when: "away" } }, { away_after: 5 });
  let touched;
  async function touch() {
    touched = Date.now();
    assert.equal((await run.box.run(["xdotool", "key", "shift"])).code, 0);
    await sleep(500);
  }
  await touch();
  const turn = run.agent.headless(run.agent.script(finish));
  await until("the delivery to be held", async () => {
    await touch();
    return run.box.history().some(({ type }) => type === "postponed" || type === "sent");
  });
  await turn;
  for (let count = 0; count < 12; count++) await touch();
  assert.deepEqual(await run.pushes(), []);
  assert.ok((await run.logged("sent", "done")).at >= touched + 5000);
  await run.expect(/Task complete/);
});

Deno.test('"when": "away" holds nothing once the display is gone', async () => {
  await using run = await stage(codex);
  run.configure({ ntfy: { when: "away" } });
  {
    await using screen = await desktop({ daemon: false });
    Object.assign(run.box.env, screen.env);
    await run.agent.headless(run.agent.script(finish));
    await run.logged("postponed", "done");
  }
  await run.pushed();
  await run.expect(/Task complete/);
});
