import assert from "node:assert/strict";
import { observe } from "../../lib/agents/dsh/plugin.mjs";
import { hookChannel, simulator, TIERS } from "../support/simulator.ts";
import { assertCoversAll, banner, team, trace } from "../support/traces.ts";
import { simulatedSystem } from "./plugin_host.ts";

// What the person needed, from what they saw and did. They stay away after the last turn.
const EXPECTED = {
  "approval-cancelled": [banner("approval")],
  "approve": [banner("approval"), team("done")],
  "ask": [banner("question"), team("done")],
  "ask-cancelled": [banner("question")],
  "ask-dismissed": [banner("question"), team("done")],
  "deny": [banner("approval"), team("done")],
  "interrupt": [],
  "model-error": [team("failed")],
  "subagent": [team("done")],
  "subagent-background": [team("done")],
  "text": [team("done")],
  "tool-failure": [team("done")],
};

function replay(sim, name, { system = simulatedSystem(sim, "dsh"), words = ["web"], first = [] } = {}) {
  const listeners = {};
  observe({ on: (event, listener) => listeners[event] = listener, effect() {} }, system, ["node", "dsh", ...words]);
  return system.play(
    [...first, ...trace("dsh", name)],
    ({ event, payload }) =>
      event === "session/event" ? listeners[event](payload.session, payload.event) : listeners[event]?.(payload),
  );
}

Deno.test("every dsh trace has its expected alerts", () => assertCoversAll("dsh", Object.keys(EXPECTED)));

for (const [name, expected] of Object.entries(EXPECTED)) {
  Deno.test(`dsh ${name}`, () => {
    using sim = simulator({ rate_limit: 0 });
    assert.deepEqual(replay(sim, name).alerts(), expected);
  });
}

Deno.test("a request that finishes twice is one done even with no delay, in the reply's words", () => {
  using sim = simulator({ channels: { ...TIERS, now: hookChannel(0) }, rate_limit: 0 });
  const sent = replay(sim, "subagent-background").sent("now");
  assert.deepEqual(sent.map(({ items }) => [items[0].kind, items[0].folder]), [["done", "/home/dev/project"]]);
  assert.match(sent[0].items[0].summary, /tool/);
});

Deno.test("only the headless profile's runs count as headless", () => {
  const lines = {
    "web": false,
    "--profile tui headless": false,
    "--profile headless Go": true,
    "--profile=headless": true,
  };
  for (const [line, headless] of Object.entries(lines)) {
    using sim = simulator();
    const system = simulatedSystem(sim, "dsh");
    replay(sim, "text", { system, words: line.split(" ") });
    assert.equal(system.messages.find(({ type }) => type === "turn/start").headless, headless, line);
  }
});

Deno.test("a tool call starts a hook only if a tool notice is on", () => {
  for (const toolNotices of [false, true]) {
    using sim = simulator();
    const system = Object.assign(simulatedSystem(sim, "dsh"), { toolNotices });
    replay(sim, "approve", { system });
    const types = system.messages.map(({ type }) => type).filter((type) => type.startsWith("tool/"));
    assert.deepEqual(types, toolNotices ? ["tool/call", "tool/result"] : []);
  }
});

Deno.test("an alert has the session's title, unless that is only the start of the prompt", () => {
  const { session } = trace("dsh", "text").find(({ event }) => event === "session/event").payload;
  for (const [kind, name] of [["provider", "Add a cache"], ["fallback", undefined]]) {
    using sim = simulator();
    const event = { type: "session/title", data: { title: "Add a cache", source: { kind } } };
    replay(sim, "text", { first: [{ at_ms: 0, event: "session/event", payload: { session, event } }] });
    assert.equal(sim.sent()[0].items[0].name, name);
  }
});
