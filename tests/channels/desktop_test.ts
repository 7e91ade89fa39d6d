// The exact command lines of each platform's banner, against stand-in programs.
import assert from "node:assert/strict";
import { terminalApp } from "../../lib/platform/kit/macos_app.ts";
import { existsSync } from "node:fs";
import { standInBus } from "../platform/bus.ts";
import { machine } from "./support/machine.ts";
import { alert, AWKWARD } from "./support/messages.ts";

const DESKTOP = { channels: { desktop: {} } };
const TITLE = "Codex · Approval needed 🔔";
const BODY = `[shop] ${AWKWARD}`;
const awkward = (env = {}, fields = {}) => alert({ summary: AWKWARD, ...fields }, { place: { env } });
const option = (command, name) => command.includes(name) ? command[command.indexOf(name) + 1] : undefined;

const APPS = {
  mdfind: `case "$1" in *iterm2*) echo /Applications/iTerm.app;; *claudefor*) echo /Applications/Claude.app;; esac`,
  plutil: "echo AppIcon",
  sips: `for last; do :; done; echo png > "$last"; echo "$last"`,
};

Deno.test("macOS: terminal-notifier gets the text behind a backslash, the terminal to raise, and removes it", async () => {
  await using mac = machine("darwin", { channels: { macos: {} } }, { ...APPS, "brew/bin/terminal-notifier": "" });
  const outcomes = await mac.send(awkward({ TERM_PROGRAM: "iTerm.app" }), { takeBack: true });
  assert.deepEqual(outcomes.map(({ status }) => status), ["sent", "sent"]);
  const icon = `${mac.state}/icons/com.googlecode.iterm2.png`;
  const click = option(mac.commands("terminal-notifier")[0], "-execute");
  assert.match(click, new RegExp(`^\\\\.*main\\.ts'? go --state-dir ${mac.state} ${awkward().item.id}$`));
  assert.deepEqual(mac.commands("terminal-notifier").map((command) => command.slice(1)), [
    ["-title", `\\${TITLE}`, "-message", `\\${BODY}`, "-group", "beckon-m1", "-sound", "Glass"]
      .concat("-activate", "com.googlecode.iterm2", "-execute", click, "-contentImage", icon),
    ["-remove", "beckon-m1"],
  ]);
  assert.equal(mac.commands("sips")[0][6], "/Applications/iTerm.app/Contents/Resources/AppIcon.icns");

  const lookups = mac.commands("mdfind").length;
  await mac.send(awkward({ TERM_PROGRAM: "iTerm.app" }));
  assert.equal(mac.commands("mdfind").length, lookups, "neither the icon nor a missing app is looked for again");
});

Deno.test("macOS: the banner has the icon of the agent's own app, unless that is turned off", async () => {
  await using mac = machine("darwin", DESKTOP, { ...APPS, "terminal-notifier": "" });
  const claude = awkward({ TERM_PROGRAM: "iTerm.app" }, { agent: "claude" });
  await mac.send(claude);
  mac.configure({ ...DESKTOP, agents: { claude: { icon: false, sound: false } } });
  await mac.send(claude);
  const [first, second] = mac.commands("terminal-notifier");
  assert.match(option(first, "-contentImage"), /claudefordesktop\.png$/);
  assert.match(option(second, "-contentImage"), /iterm2\.png$/);
  assert.equal(option(second, "-sound"), undefined);
});

Deno.test("macOS: osascript takes over from a terminal-notifier that refuses, with the text as data", async () => {
  await using mac = machine("darwin", DESKTOP, { osascript: "", "terminal-notifier": "exit 3" });
  const [outcome] = await mac.send(awkward({}, { kind: "done" }));
  await mac.send({ ...awkward(), trials: ["no_sound"] });
  assert.partialDeepStrictEqual(outcome, { status: "sent", answer: "osascript succeeded" });
  const display = "display notification (item 3 of argv) with title (item 2 of argv)";
  const script = (line) => ["osascript", "-e", "on run argv", "-e", line, "-e", "end run", "x"];
  assert.deepEqual(mac.commands("osascript"), [
    [...script(`${display} sound name (item 4 of argv)`), "Codex · Task complete ✅", BODY, "Pop"],
    [...script(display), TITLE, BODY],
  ]);
});

Deno.test("macOS: the terminal is known by its variables", () => {
  const rows = [
    [{ __CFBundleIdentifier: "org.alacritty", TERM_PROGRAM: "tmux" }, "org.alacritty"],
    [{ TERM_PROGRAM: "vscode" }, "com.microsoft.VSCode"],
    [{ TERM_PROGRAM: "vscode", CURSOR_TRACE_ID: "1" }, "com.todesktop.230313mzl4w4u92"],
    [{ TERM_PROGRAM: "tmux", LC_TERMINAL: "iTerm2" }, "com.googlecode.iterm2"],
    [{ TERM: "xterm-kitty" }, "net.kovidgoyal.kitty"],
    [{ __CFBundleIdentifier: "../it's" }, undefined],
  ];
  for (const [env, app] of rows) assert.equal(terminalApp({ env }), app);
});

Deno.test("over 200 events a hanging osascript times out, and none is left running", async () => {
  await using mac = machine("darwin", { channels: { desktop: { timeout: 0.5 } } }, { osascript: "exec sleep 600" });
  for (let batch = 0; batch < 4; batch++) {
    const outcomes = await mac.send(Array(50).fill(alert()));
    assert.deepEqual(
      outcomes,
      Array(50).fill({ status: "failed", fault: "timeout", inDoubt: true, reason: "osascript hung for 0.5 s" }),
    );
  }
  assert.ok(mac.calls().length > 0);
  const { stdout } = await mac.run(["/bin/ps", "-o", "args=", "-p", mac.calls().map(({ pid }) => pid).join(",")]);
  assert.doesNotMatch(stdout, /sleep|osascript/);
});

/** A notification daemon that calls itself `product`, and takes no markup. */
const daemon = (product) => ({
  "org.freedesktop.Notifications": {
    GetServerInformation: ["ssss", product, "", "1", "1.2"],
    GetCapabilities: ["as", ["body", "actions"]],
    Notify: ["u", 7],
    CloseNotification: [""],
  },
});

Deno.test("Linux: the banner goes to the session's bus and not to the worker's", async () => {
  await using linux = machine("linux", DESKTOP, {});
  await using workers = await standInBus(linux, daemon("mako"));
  await using sessions = await standInBus(linux, daemon("mako"));
  Object.assign(linux.env, workers.env);
  await linux.send(awkward(sessions.env), { takeBack: true });
  assert.deepEqual(workers.calls("Notify"), []);
  // This daemon would show entities as they are, and nothing here would act on a click.
  assert.deepEqual(sessions.calls("Notify")[0].body.slice(3, 6), [TITLE, BODY, []]);
  assert.deepEqual(sessions.calls("CloseNotification")[0].body, [7]);
});

Deno.test("Linux: a request stays up, and `done` is as quiet as it can be without being hidden", async () => {
  const levels = { dunst: [1, 1, 0], "gnome-shell": [2, 1, 1], Plasma: [1, 1, 1] };
  await Promise.all(
    Object.entries(levels).map(async ([product, urgencies]) => {
      await using linux = machine("linux", DESKTOP, {});
      await using bus = await standInBus(linux, daemon(product));
      await linux.send(["approval", "failed", "done"].map((kind) => awkward(bus.env, { kind })));
      const sent = bus.calls("Notify").map(({ body }) => ({ ...body[6], timeout: body[7] }));
      assert.deepEqual(sent.map(({ urgency }) => urgency), urgencies, product);
      assert.deepEqual(sent.map(({ timeout }) => timeout), [0, -1, -1]);
      assert.equal(new Set(sent.map((hints) => hints["sound-name"])).size, 3);
      // Plasma's history needs an application, and GNOME would drop the banners of one whose process has left.
      const entry = `${linux.home}/.local/share/applications/${sent[0]["desktop-entry"] ?? "beckon-alerts"}.desktop`;
      assert.deepEqual(["desktop-entry" in sent[0], existsSync(entry)], Array(2).fill(product === "Plasma"));
    }),
  );
});

Deno.test("Linux: a daemon that hangs, or a bus that is gone, is a failure", async () => {
  await using linux = machine("linux", { channels: { desktop: { timeout: 2 } } }, {});
  await using bus = await standInBus(linux, { "org.freedesktop.Notifications": {} });
  const outcomes = await linux.send([awkward(bus.env), awkward({ XDG_RUNTIME_DIR: linux.project })]);
  assert.deepEqual(outcomes.map(({ status, fault }) => `${status} ${fault}`), ["failed timeout", "failed program"]);
});

Deno.test("Linux: with no bus and no program the failure says what to install", async () => {
  await using linux = machine("freebsd", DESKTOP, {});
  const [outcome] = await linux.send(alert());
  assert.equal(outcome.fault, "program");
  assert.match(outcome.reason, /install libnotify-bin/);
});

Deno.test("WSL: banner and voice go to beckon.exe as JSON on its input", async () => {
  const config = { locale: "ko", channels: { desktop: {} } };
  await using wsl = machine("linux", config, { "beckon.exe": "" });
  await wsl.send(awkward({ WSL_DISTRO_NAME: "Debian" }), { takeBack: true });
  wsl.configure({ ...config, channels: { speech: { voice: "Heami" } } });
  await wsl.send(alert({}, { place: { env: { WSL_DISTRO_NAME: "Debian" } } }));
  assert.deepEqual(wsl.calls().map(({ command }) => command), Array(3).fill(["beckon.exe", "native"]));
  assert.deepEqual(wsl.calls().map(({ input }) => JSON.parse(input)), [
    { call: "show", title: "Codex · 승인 필요 🔔", body: BODY, tag: "m1", silent: false, stays: true },
    { call: "hide", tag: "m1" },
    { call: "speak", text: "Codex, shop: 승인 필요. Run the migration", voices: ["Heami"], locale: "ko" },
  ]);
});

Deno.test("a banner is shown even when its icon cannot be saved", async () => {
  for (const [os, program] of [["linux", "notify-send"], ["darwin", "terminal-notifier"]]) {
    await using box = machine(os, DESKTOP, { [program]: "" });
    box.write(`${box.state}/icons`, "not a folder");
    const [{ status, reason }] = await box.send(awkward({ TERM_PROGRAM: "iTerm.app" }));
    assert.equal(status, "sent", reason);
  }
});
