import assert from "node:assert/strict";
import { observe } from "../../lib/agents/pi/plugin.mjs";
import { simulator } from "../support/simulator.ts";
import { assertCoversAll, banner, team, trace } from "../support/traces.ts";
import { simulatedSystem } from "./plugin_host.ts";

// What the person needed, from what they saw and did.
const EXPECTED = {
  "headless-error": [team("failed")],
  "headless-turn": [team("done")],
  // A closed terminal does not prove that the answer was read.
  "tui-approve-long": [banner("approval"), team("done")],
  "tui-deny": [banner("approval"), banner("done"), banner("approval")],
  "tui-interrupt-error": [banner("failed"), banner("failed")],
  "tui-question": [banner("question"), banner("done")],
  "tui-subagent": [banner("done")],
  "tui-turn": [banner("done")],
};

/** Returns a function that gives a trace's line to pi's extension. `pids` are pi's processes, by their mode. */
function host(sim, system, pids = {}) {
  // A subagent is another process, with its own copy of the extension.
  const copies = {};
  return ({ event, payload, context: { session, ...context } }) => {
    if (!copies[context.mode]) {
      const listeners = copies[context.mode] = {};
      observe({ on: (name, listener) => listeners[name] = listener }, system);
    }
    sim.pid = pids[context.mode] ?? Deno.pid;
    copies[context.mode][event]?.(payload, { ...context, sessionManager: { getSessionId: () => session } });
  };
}

function replay(sim, lines) {
  const system = simulatedSystem(sim, "pi");
  return system.play(lines, host(sim, system));
}

function itemsOf(lines) {
  using sim = simulator({ rate_limit: 0 });
  return replay(sim, lines).sent("banner").map(({ items }) => items[0]);
}

Deno.test("every pi trace has its expected alerts", () => assertCoversAll("pi", Object.keys(EXPECTED)));

for (const [name, expected] of Object.entries(EXPECTED)) {
  // Only their processes show that one pi started another, and that pi has gone with a dialog open. So a child of this
  // process stands for the subagent, or else for pi, and ends with the trace. Windows does not tell who started it.
  const hasSubagent = name === "tui-subagent";
  Deno.test(`pi ${name}`, { ignore: hasSubagent && Deno.build.os === "windows" }, async () => {
    using sim = simulator({ rate_limit: 0 });
    const args = ["eval", "setTimeout(() => {}, 60_000)"];
    const child = new Deno.Command(Deno.execPath(), { args, detached: true, stdin: "null", stderr: "null" }).spawn();
    const system = simulatedSystem(sim, "pi");
    system.feed(trace("pi", name), host(sim, system, { [hasSubagent ? "json" : "tui"]: child.pid }));
    child.kill("SIGKILL");
    await child.status;
    assert.deepEqual(sim.finish().alerts(), expected);
  });
}

Deno.test("a question has its tool's words, an error the provider's, and an approval never the command", () => {
  const [question] = itemsOf(trace("pi", "tui-question"));
  assert.deepEqual([question.summary, question.options], ["Which database?", ["SQLite", "Postgres"]]);
  assert.equal(itemsOf(trace("pi", "headless-error"))[0].summary, "Scripted failure");
  const [approval] = itemsOf(trace("pi", "tui-approve-long"));
  assert.equal(approval.subject, "command");
  assert.doesNotMatch(JSON.stringify(approval), /rm -rf/);
});

Deno.test("a dialog outside any tool call is a question in a turn, and the person's own between turns", () => {
  const without = (pattern) => trace("pi", "tui-approve-long").filter(({ event }) => !pattern.test(event));
  assert.deepEqual(itemsOf(without(/^tool_/)).map(({ kind }) => kind), ["question", "done"]);
  assert.deepEqual(itemsOf(without(/^(tool|agent)_/)), []);
});
