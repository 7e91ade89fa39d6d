// These pose as macOS, where `ps` and `tmux` say everything. tests/real/presence_test.ts has real terminals on Linux.
import assert from "node:assert/strict";
import { standIn } from "../install/installed.ts";
import { sandbox } from "../support/sandbox.ts";
import { probe } from "./probe.ts";

const test = (name, fn) => Deno.test({ name, fn, ignore: Deno.build.os === "windows" });
const IN_TMUX = { TMUX: "/tmp/a,b/default,71,0", TMUX_PANE: "%1" };
const PANES = ["pane\t/dev/ttys001\t%1\t@1\t$0", "pane\t/dev/ttys002\t%2\t@2\t$1"];

/** The devices, for an agent of which `ps` prints `status`, under a tmux with these clients. */
async function devices(status, env, clients = []) {
  await using box = sandbox();
  standIn(box, "ps", status ? `echo '42 1 ${status} agent'` : "exit 1");
  standIn(box, "tmux", `[ "$3" = /tmp/a,b/default ] && echo '${[...PANES, ...clients].join("\n")}'`);
  return (await probe(box, "terminal.ts", "terminalOf", { pid: 42, env }, "darwin"))?.devices;
}

const client = (tty, session, activity, control = 0) =>
  ["client", tty, 9, tty, session, "%0", activity, control, "attached"].join("\t");
const OWN = client("/dev/ttys010", "$0", 100);
const OTHERS = [client("/dev/ttys011", "$1", 200), client("/dev/ttys012", "$1", 300)];

test("outside tmux, the terminal is the agent's own", async () => {
  assert.deepEqual(await devices("S+   ttys007", {}), ["/dev/ttys007"]);
});

test("in tmux it is the clients of the pane's session, or else the client used last", async () => {
  assert.deepEqual(await devices("S+ ttys001", IN_TMUX, [OWN, ...OTHERS]), ["/dev/ttys010"]);
  assert.deepEqual(await devices("S+ ttys001", IN_TMUX, OTHERS), ["/dev/ttys012"]);
  assert.equal(await devices("S+ ttys001", IN_TMUX), undefined);
});

test("a control client is reached through the pane, never through its own terminal", async () => {
  assert.deepEqual(await devices("S+ ttys001", IN_TMUX, [client("/dev/ttys010", "$0", 100, 1)]), ["/dev/ttys001"]);
});

test("tmux variables that were inherited from another window are not believed", async () => {
  assert.deepEqual(await devices("S+ ttys007", IN_TMUX, [OWN]), ["/dev/ttys007"]);
  assert.equal(await devices("Ss ??", IN_TMUX, [OWN]), undefined);
});

test("a headless run that has ended is found by its pane, and a closed terminal not at all", async () => {
  assert.deepEqual(await devices(undefined, IN_TMUX, [OWN]), ["/dev/ttys010"]);
  assert.equal(await devices(undefined, { SSH_TTY: "/dev/no-such-terminal" }), undefined);
});
