// Whether a session is in front, and going to it, in real multiplexers, terminals and window systems.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { attentionAt } from "../../lib/platform/attention.ts";
import { goTo } from "../../lib/platform/go.ts";
import { tmuxWindowName } from "../../lib/platform/multiplexers/tmux.ts";
import { sandbox, sleep, until } from "../support/sandbox.ts";
import { desktop } from "./rig/desktop.ts";
import { debian, must } from "./rig/parts.ts";
import { service } from "./rig/service.ts";
import { found, sitter } from "./rig/sitter.ts";
import { sshd } from "./rig/sshd.ts";
import { tmux } from "./rig/tmux.ts";
import { windowManager } from "./rig/window_manager.ts";

// The connections to a display and a bus last as long as the process.
const test = (name, fn) => Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });

/** Goes to a place that is not in front, and finds it in front. */
async function goesTo(place, before = "no", after = "yes") {
  await found(place, before);
  assert.partialDeepStrictEqual(await goTo(place), { reached: true, ended: false });
  await found(place, after);
}

test("on X11", async (t) => {
  await using screen = await desktop({ daemon: false });
  await using box = sandbox();
  await using person = await windowManager(box, screen);
  const decoy = await person.xterm(["cat"]);

  /** Opens a pane in a session of its own. */
  async function paneIn(server) {
    const agent = sitter(box);
    const pane = await server.open(agent.command);
    return { pane, place: await agent.place(), attach: [...server.program, "attach-session", "-t", pane.id] };
  }

  await t.step("a window is in front while it is active, and the last input is the desktop's", async () => {
    const agent = sitter(box);
    const window = await person.xterm(agent.command);
    const place = await agent.place();
    const before = Date.now();
    await person.press("shift");
    const { activeAt } = await found(place, "yes");
    assert.ok(activeAt >= before - 200 && activeAt <= Date.now());
    await window.moveToDesktop(2);
    await decoy.focus();
    await goesTo(place);
    assert.equal((await attentionAt({ ...place, uncertain: true })).front, "unknown");
    await window.close();
    await found(place, "unknown");
    assert.deepEqual(await goTo(place), { reached: false, ended: true });
  });

  await t.step("tmux: the client is followed, and not the variables that the pane was born with", async () => {
    // The window and the display of an earlier day.
    await using server = await tmux({ ...box, env: { ...box.env, WINDOWID: decoy.id, DISPLAY: ":9999" } });
    const [ours, other] = [await paneIn(server), await paneIn(server)];
    await found(ours.place, "no");
    const { reached, attach } = await goTo(ours.place);
    assert.deepEqual([reached, attach], [false, ours.attach]);

    const window = await person.xterm(ours.attach);
    await found(ours.place, "yes");
    await found(other.place, "no");
    await decoy.focus();
    await found(ours.place, "no");
    await goesTo(other.place);
    assert.ok(await window.isActive());

    const beside = await server.split(other.pane, ["cat"]);
    await server.command("select-pane", "-t", beside.id);
    await goesTo(other.place);

    assert.equal(await tmuxWindowName(ours.place), undefined);
    await server.command("rename-window", "-t", ours.pane.id, "billing, #2");
    await until("the name", async () => await tmuxWindowName(ours.place) === "billing, #2");
  });

  await t.step("tmux over SSH: the pane is known and reached, and the window only by focus reports", async () => {
    await using remote = await sshd();
    await using server = await tmux(box);
    await server.command("set-option", "-s", "focus-events", "on");
    const [ours, other] = [await paneIn(server), await paneIn(server)];
    const window = await person.xterm(remote.login(ours.attach));
    const attached = await found(ours.place, "unknown");
    await found(other.place, "no");
    await sleep(1100);
    await person.press("a");
    await until("the key to count", async () => (await found(ours.place, "unknown")).activeAt > attached.activeAt);
    await decoy.focus();
    await found(ours.place, "no");
    await window.focus();
    await found(ours.place, "unknown");
    assert.match((await goTo(other.place)).where, /^tmux 1:0\.0, in a remote login on \/dev\/pts\/\d+$/);
    await found(other.place, "unknown");
    await found(ours.place, "no");
  });

  await t.step("GNU screen: its current window counts", async () => {
    await debian("screen");
    const env = { SCREENDIR: Deno.makeTempDirSync({ dir: box.home }) };
    const command = (...args) => box.run(["screen", "-S", "work", "-X", ...args], { env });
    const agent = sitter(box);
    await person.open(["xterm", "-e", "screen", "-S", "work", ...agent.command], env);
    try {
      const place = await agent.place();
      await found(place, "yes");
      await command("screen", "cat");
      await found(place, "no");
      await decoy.focus();
      await goesTo(place);
    } finally {
      await command("quit");
    }
  });

  await t.step("a terminal inside another program is never called in front, and is still reached", async () => {
    const agent = sitter(box);
    await person.xterm(["script", "-qc", agent.script, "/dev/null"]);
    const place = await agent.place();
    await found(place, "unknown");
    await decoy.focus();
    await goesTo(place, "no", "unknown");
  });

  await t.step("kitty: a hidden tab is not in front, and is reached", async () => {
    await debian("kitty", "libgl1-mesa-dri");
    const agent = sitter(box);
    const socket = `unix:@${box.home}/kitty`;
    const window = await person.open([
      "kitty",
      "-o",
      "allow_remote_control=yes",
      "--listen-on",
      socket,
      ...agent.command,
    ]);
    const place = await agent.place();
    await found(place, "yes");
    await person.press("ctrl+shift+t");
    await found(place, "no");
    // Without remote control, neither tab can be told to be in front.
    await found({ ...place, env: { ...place.env, KITTY_LISTEN_ON: undefined } }, "unknown");
    await decoy.focus();
    await goesTo(place);
    await window.close();
  });

  await t.step("Konsole: a hidden tab is not in front, and is reached", async () => {
    await debian("konsole");
    const agent = sitter(box);
    const window = await person.open(["konsole", "-e", ...agent.command]);
    const place = await agent.place();
    await found(place, "yes");
    await person.press("ctrl+shift+t");
    await found(place, "no");
    await decoy.focus();
    await goesTo(place);
    await window.close();
  });

  await t.step("GNOME Terminal: of two windows of one process, the right one is raised", async () => {
    await debian("gnome-terminal");
    await using _server = service(["/usr/libexec/gnome-terminal-server"], { ...box.env, NO_AT_BRIDGE: "1" });
    await screen.call("gdbus", "wait", "--session", "--timeout", "25", "org.gnome.Terminal");
    const open = (command) => person.opened(() => box.run(["gnome-terminal", "--", ...command]));
    const agent = sitter(box);
    const window = await open(agent.command);
    const place = await agent.place();
    await found(place, "yes");
    await open(["cat"]);
    await found(place, "unknown");
    await decoy.focus();
    await found(place, "no");
    await until("the window to be raised", async () => {
      await goTo(place);
      return window.isActive();
    });
  });

  await t.step("an X server that freezes or dies leaves the place unknown, and this process alive", async () => {
    const agent = sitter(box);
    await person.xterm(agent.command);
    const place = await agent.place();
    await found(place, "yes");
    // The terminal must outlive its display to be asked about.
    const terminal = Number(Deno.readTextFileSync(`/proc/${place.pid}/stat`).split(" ")[3]);
    Deno.kill(terminal, "SIGSTOP");
    try {
      screen.server.kill("SIGSTOP");
      await found(place, "unknown").finally(() => screen.server.kill("SIGCONT"));
      await found(place, "yes");
      screen.server.kill();
      await found(place, "unknown");
      assert.equal((await goTo(place)).reached, false);
    } finally {
      Deno.kill(terminal, "SIGCONT");
    }
  });
});

test("on sway, a window on another workspace is not in front, and is reached", async () => {
  await debian("sway", "foot", "wtype", "fonts-dejavu-core");
  await using box = sandbox();
  const runtime = Deno.makeTempDirSync({ dir: box.home });
  Object.assign(box.env, { XDG_RUNTIME_DIR: runtime, WLR_BACKENDS: "headless", WLR_RENDERER: "pixman" });
  // sway is for ordinary users, and does not start as root.
  const asUser = Deno.uid() === 0 ? ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"] : [];
  if (asUser.length) await must(["chown", "-R", "nobody", dirname(box.home)]);
  await using compositor = service([...asUser, "sway", "-c", box.write("sway.conf", "xwayland disable\n")], box.env);
  const socket = await compositor.ready(() => readdirSync(runtime).find((name) => name.startsWith("sway-ipc")));
  const tell = (command) => box.run(["swaymsg", "-s", `${runtime}/${socket}`, command]);
  const [agent, decoy] = [sitter(box), sitter(box)];
  await tell(`exec foot ${agent.script}`);
  const place = await agent.place();
  await found(place, "yes");
  await tell(`workspace 2; exec foot ${decoy.script}`);
  await found(await decoy.place(), "yes");
  // Input to another window is input on that desktop.
  const before = Date.now() + 1000;
  await until("a key to count", async () => {
    await box.run(["wtype", "a"], { env: { WAYLAND_DISPLAY: place.env.WAYLAND_DISPLAY } });
    await sleep(400);
    return (await found(place, "no")).activeAt > before;
  });
  const { activeAt } = await found(place, "no");
  await sleep(600);
  assert.equal((await found(place, "no")).activeAt, activeAt);
  await goesTo(place);
});
