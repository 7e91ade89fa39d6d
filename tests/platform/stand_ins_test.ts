// Terminals that cannot be run here, against stand-ins made from their documentation. Most pose as macOS.
import assert from "node:assert/strict";
import { machine } from "../channels/support/machine.ts";
import { until } from "../support/sandbox.ts";
import { standInBus } from "./bus.ts";
import { probe } from "./probe.ts";

const test = (name, fn) => Deno.test({ name, fn, ignore: Deno.build.os === "windows" });

/** A Mac on which process 42 runs in the terminal that `owner` made, and `front` is the app in front. */
function mac(owner, front, programs = {}, more = []) {
  const table = ["42 41 S+ ttys001 agent", "41 40 Ss ttys001 -zsh", `40 1 S ?? ${owner}`, ...more].join("\n");
  return machine("darwin", undefined, {
    ps:
      `case "$1" in -Eww) echo 'zellij __CFBundleIdentifier=org.alacritty';; -o) [ $4 = 40 ] && echo '${owner}';; *) echo '${table}';; esac`,
    lsappinfo: `[ "$1" = front ] && echo ASN:0x0-0x1 || echo '"CFBundleIdentifier"="${front}"'`,
    ioreg: `echo '"HIDIdleTime" = 2000000000'`,
    osascript: "echo shown",
    open: "",
    ...programs,
  });
}

const front = async (box, env) => (await probe(box, "attention.ts", "attentionAt", { pid: 42, env }, "darwin")).front;
const go = (box, env, folder) => probe(box, "go.ts", "goTo", { pid: 42, env }, "darwin", folder);
const actions = (box) =>
  box.calls().map(({ command }) => command).filter(([name]) => !["ps", "lsappinfo", "ioreg"].includes(name));

const ITERM = { ITERM_SESSION_ID: "w0t1p0:0A-1B" };
const TERMINALS = [
  ["/Users/dev/Library/Application Support/iTerm2/iTermServer-3.5.0", "com.googlecode.iterm2", ITERM],
  ["/System/Applications/Utilities/Terminal.app/Contents/MacOS/Terminal", "com.apple.Terminal"],
  ["/Applications/Ghostty.app/Contents/MacOS/ghostty", "com.mitchellh.ghostty"],
  ["/Applications/Visual Studio Code.app/Contents/Frameworks/Code Helper", "com.microsoft.VSCode"],
  ["/Applications/Alacritty.app/Contents/MacOS/alacritty", "org.alacritty"],
];

test("on a Mac the person can be known to be elsewhere, never to be watching, and nothing asks for permission", async () => {
  await Promise.all(
    TERMINALS.flatMap(([owner, app, env]) =>
      [[app, "unknown"], ["com.apple.Safari", "no"]].map(async ([inFront, expected]) => {
        await using box = mac(owner, inFront);
        assert.equal(await front(box, { ...env, __CFBundleIdentifier: app }), expected, owner);
        assert.deepEqual(actions(box), []);
      })
    ),
  );
});

test("iTerm2 is sent to its session by address", async () => {
  const [owner, app] = TERMINALS[0];
  await using box = mac(owner, app);
  assert.equal((await go(box, { ...ITERM, __CFBundleIdentifier: app })).reached, true);
  assert.deepEqual(actions(box), [["open", "iterm2:reveal?sessionid=w0t1p0:0A-1B"], ["open", "-b", app]]);
});

test("Terminal and Ghostty are given the device as data, and a refusal still raises the app and says where", async () => {
  for (const [owner, app] of TERMINALS.slice(1, 3)) {
    await using box = mac(owner, app);
    assert.equal((await go(box, { __CFBundleIdentifier: app })).reached, true);
    const [script] = actions(box);
    assert.deepEqual([script[4], script.at(-1)], [`tell application id "${app}"`, "/dev/ttys001"]);

    await using refusing = mac(owner, app, { osascript: "exit 1" });
    const { reached, moved, where } = await go(refusing, { __CFBundleIdentifier: app });
    assert.deepEqual([reached, moved, actions(refusing).at(-1)], [false, true, ["open", "-b", app]]);
    assert.match(where, /^(Terminal|Ghostty) on \/dev\/ttys001$/);
  }
});

test("Ghostty on Linux is asked to present its surface", async () => {
  await using box = mac("ghostty", "");
  await using bus = await standInBus(box, { "com.mitchellh.ghostty": { Activate: [""] } });
  await probe(
    box,
    "go.ts",
    "goTo",
    { pid: 42, env: { ...bus.env, GHOSTTY_SURFACE_ID: "0xff00000000000001" } },
    "freebsd",
  );
  assert.deepEqual(bus.calls("Activate")[0].body, ["present-surface", [0xff00000000000001n], {}]);
});

test("VS Code is given only a folder that one of its windows has open", async () => {
  const [owner, app] = TERMINALS[3];
  await using box = mac(owner, app);
  const folders = ["/srv", "/srv/my%20shop", "/srv/my"].map((path) => ({ folderUri: `file://${path}` }));
  box.write("Library/Application Support/Code/User/globalStorage/storage.json", { backupWorkspaces: { folders } });
  await go(box, { __CFBundleIdentifier: app }, "/srv/my shop/api");
  assert.equal((await go(box, { __CFBundleIdentifier: app }, "/opt/other")).reached, false);
  assert.deepEqual(actions(box), [["open", "-b", app, "/srv/my shop"], ["open", "-b", app], ["open", "-b", app]]);
});

test("WezTerm says when another pane has the focus, and activates ours", async () => {
  const app = "com.github.wez.wezterm";
  await using box = mac("wezterm-gui", app, { wezterm: `echo '[{ "focused_pane_id": 7 }]'` });
  const pane = (WEZTERM_PANE) => ({ WEZTERM_PANE, __CFBundleIdentifier: app });
  assert.deepEqual([await front(box, pane("7")), await front(box, pane("3"))], ["unknown", "no"]);
  assert.equal((await go(box, pane("3"))).reached, true);
  assert.deepEqual(actions(box).at(-2), ["wezterm", "cli", "--no-auto-start", "activate-pane", "--pane-id=3"]);
});

test("Zellij says when another pane has the focus, and its client's app is the one that is raised", async () => {
  const zellij = "printf 'CLIENT_ID ZELLIJ_PANE_ID RUNNING_COMMAND\\n1 terminal_12 N/A\\n'";
  await using box = mac("zellij", "org.alacritty", { zellij }, ["51 50 S+ ttys009 zellij", "50 1 S ?? alacritty"]);
  const pane = (ZELLIJ_PANE_ID) => ({ ZELLIJ_SESSION_NAME: "work", ZELLIJ_PANE_ID, __CFBundleIdentifier: "stale" });
  assert.deepEqual([await front(box, pane("12")), await front(box, pane("1"))], ["unknown", "no"]);
  assert.equal((await go(box, pane("1"))).reached, true);
  assert.deepEqual(actions(box).slice(-2), [
    ["zellij", "--session=work", "action", "focus-pane-id", "terminal_1"],
    ["open", "-b", "org.alacritty"],
  ]);
});

test("Windows Terminal's window is found through the agent's console, and restored before it is raised", async () => {
  const calls = [];
  const answers = { AttachConsole: 1, GetConsoleWindow: 5n, GetAncestor: 9n, IsIconic: 1, SetForegroundWindow: 1 };
  const symbols = new Proxy({}, { get: (_, name) => (...args) => (calls.push([name, ...args]), answers[name]) });
  const { dlopen } = Deno;
  Deno.dlopen = () => ({ symbols });
  try {
    assert.equal((await import("../../windows/raise.ts")).raiseConsoleOf(42), true);
  } finally {
    Deno.dlopen = dlopen;
  }
  assert.deepEqual(calls.slice(0, 4), [["FreeConsole"], ["AttachConsole", 42], ["GetConsoleWindow"], [
    "GetAncestor",
    5n,
    3,
  ]]);
  assert.deepEqual(calls.slice(-2), [["ShowWindow", 9n, 9], ["SetForegroundWindow", 9n]]);
  await using box = machine("windows", undefined, {});
  assert.equal((await probe(box, "attention.ts", "attentionAt", { pid: 42, env: {} }, "windows")).front, "unknown");
});

test("fifty askers share one call to tmux", async () => {
  const panes = Array.from({ length: 50 }, (_, n) => `pane\t/dev/ttys${n}\t%${n}\t@${n}\t$0\twork:${n}.0\t\t`);
  const processes = panes.map((_, n) => `${100 + n} 40 S+ ttys${n} agent`);
  const client = "client\t/dev/ttys90\t90\t/dev/ttys90\t$0\t%7\t100\t0\tattached,focused";
  await using box = mac("tmux", "", { tmux: `echo '${[...panes, client].join("\n")}'` }, processes);
  const places = panes.map((_, n) => ({ pid: 100 + n, env: { TMUX: "/tmp/socket,40,0" } }));
  const answers = await probe(box, "attention.ts", "attentionAt", places, "darwin");
  assert.deepEqual(answers.map(({ front }) => front), panes.map((_, n) => n === 7 ? "unknown" : "no"));
  assert.equal(box.commands("tmux").length, 1);
});

test("a Mac is kept awake once for each stretch of need, for ten minutes at most and not past this process", async () => {
  await using box = machine("darwin", undefined, { caffeinate: "" });
  await probe(box, "awake.ts", "keepAwake", [true, true], "linux");
  await probe(box, "awake.ts", "keepAwake", [false, true, true], "darwin");
  const [command, second] = await until("caffeinate", () => box.calls().length && box.commands("caffeinate"));
  assert.match(command.join(" "), /^caffeinate -i -t 600 -w \d+$/);
  assert.equal(second, undefined);
});
