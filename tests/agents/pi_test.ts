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
  // The last request ends only with pi's process, which the replay does not have.
  "tui-deny": [banner("approval"), banner("done"), team("approval")],
  "tui-interrupt-error": [banner("failed"), banner("failed")],
  "tui-question": [banner("question"), banner("done")],
  // Only the subagent's process shows that another pi started it.
  "tui-subagent": [team("done"), banner("done")],
  "tui-turn": [banner("done")],
};

function replay(sim, lines) {
  const system = simulatedSystem(sim, "pi");
  // A subagent is another process, with its own copy of the extension.
  const processes = {};
  return system.play(lines, ({ event, payload, context: { session, ...context } }) => {
    if (!processes[context.mode]) {
      const listeners = processes[context.mode] = {};
      observe({ on: (name, listener) => listeners[name] = listener }, system);
    }
    processes[context.mode][event]?.(payload, { ...context, sessionManager: { getSessionId: () => session } });
  });
}

function itemsOf(lines) {
  using sim = simulator({ rate_limit: 0 });
  return replay(sim, lines).sent("banner").map(({ items }) => items[0]);
}

Deno.test("every pi trace has its expected alerts", () => assertCoversAll("pi", Object.keys(EXPECTED)));

for (const [name, expected] of Object.entries(EXPECTED)) {
  Deno.test(`pi ${name}`, () => {
    using sim = simulator({ rate_limit: 0 });
    assert.deepEqual(replay(sim, trace("pi", name)).alerts(), expected);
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
