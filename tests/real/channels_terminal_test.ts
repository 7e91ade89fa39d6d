import assert from "node:assert/strict";
import { AWKWARD } from "../channels/support/messages.ts";
import { prompt, stop } from "../support/payloads.ts";
import { ROOT, sandbox, until } from "../support/sandbox.ts";
import { debian } from "./rig/parts.ts";
import { attach, pty } from "./rig/pty.ts";
import { tmux } from "./rig/tmux.ts";

const CONFIG = { channels: { terminal: { delay: 0 } } };
const TITLE = "Claude Code · Task complete ✅";
const REPLY = `Ran ${AWKWARD}`;
const BODY = `[shop] ${REPLY}`;

/** A shell that plays the agent: it runs the hook for each payload, the next when `go` appears, and stays. */
function agent(box, ...payloads) {
  const hooks = payloads.map((payload, index) =>
    `'${Deno.execPath()}' run -A --quiet '${ROOT}scripts/hook.ts' claude < '${box.write(`payload${index}`, payload)}'`
  );
  return ["sh", box.write("agent.sh", `${hooks.join("\nuntil [ -e ~/go ]; do sleep 0.05; done\n")}\nread line\n`)];
}

const shows = (terminal, sequence) =>
  until(JSON.stringify(sequence), () => terminal.output().includes(sequence)).catch((error) => {
    throw new Error(`${error.message} in ${JSON.stringify(terminal.output().slice(-500))}`);
  });

Deno.test("from a hidden tmux window with no display, the alert reaches the attached client", async () => {
  await using box = sandbox(CONFIG);
  await using server = await tmux(box);
  const visible = await server.open(["sleep", "600"]);
  await using client = await attach(box, server, visible);
  const session = await visible.show("#{session_id}");
  await server.command("new-window", "-d", "-t", session, "--", ...agent(box, stop("s1", REPLY)));
  await shows(client, `\x1b]9;${TITLE} ${BODY}\x07\x07`);
  assert.equal(await visible.show("#{window_active}"), "1");
});

Deno.test("inside GNU screen, the sequence reaches the attached terminal, in the form that it understands", async () => {
  await debian("screen");
  await using box = sandbox(CONFIG);
  Object.assign(box.env, { TERM_PROGRAM: "ghostty", SCREENDIR: Deno.makeTempDirSync({ dir: box.home }) });
  await using client = await pty(box, ["screen", "-S", "work", ...agent(box, stop("s1", REPLY))]);
  try {
    await shows(client, `\x1b]777;notify;${TITLE};${BODY}\x07`);
  } finally {
    await box.run(["screen", "-S", "work", "-X", "quit"]);
  }
});

const TERMINALS = [
  [{ TERM: "xterm-ghostty" }, `\x1b]777;notify;${TITLE};${BODY}\x07`],
  [{ LC_TERMINAL: "iTerm2" }, `\x1b]9;${TITLE} ${BODY}\x07`],
  [{ TERM: "linux" }, "\x07"],
];

for (const [env, sequence] of TERMINALS) {
  Deno.test(`over SSH, ${Object.values(env)} gets its own sequence and nothing else`, async () => {
    await using box = sandbox(CONFIG);
    Object.assign(box.env, env);
    await using terminal = await pty(box, agent(box, stop("s1", REPLY)));
    await shows(terminal, sequence);
    await box.settled();
    assert.equal(terminal.output().replace(/^.*\r\n/, ""), sequence);
  });
}

Deno.test("kitty's banner is closed when the person returns", async () => {
  await using box = sandbox(CONFIG);
  box.env.TERM = "xterm-kitty";
  await using terminal = await pty(box, agent(box, stop("s1", REPLY), prompt("s1")));
  await shows(terminal, `:p=body;${BODY}\x1b\\`);
  const [, id] = /99;i=(\w+):d=0;Claude Code/.exec(terminal.output());
  box.write("go", "");
  await shows(terminal, `\x1b]99;i=${id}:p=close;\x1b\\`);
});
