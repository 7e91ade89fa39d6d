import assert from "node:assert/strict";
import { apply } from "../../lib/agents/dsh/plugin.mjs";
import { until } from "../support/sandbox.ts";
import { hookChannel, simulator, START, TIERS } from "../support/simulator.ts";
import { assertCoversAll, banner, play, team, trace } from "../support/traces.ts";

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

/** Loads the real plugin, and returns a function that emits one of dsh's events. */
function load(command) {
  const listeners = {};
  apply({ on: (event, listener) => listeners[event] = listener, effect() {} }, { command });
  return (event, payload) =>
    event === "session/event" ? listeners[event](payload.session, payload.event) : listeners[event]?.(payload);
}

/** What the plugin forwards of a trace. It reads the clock once for each payload. */
async function forwarded(sim, name) {
  const file = sim.write("forwarded", "");
  const keep =
    "Deno.writeTextFileSync(Deno.args[0], await new Response(Deno.stdin.readable).text() + '\\n', {append: true})";
  const emit = load([Deno.execPath(), "eval", keep, file]);
  const { now } = Date;
  let count = 0;
  for (const { at_ms, event, payload } of trace("dsh", name)) {
    Date.now = () => (count++, START + at_ms);
    emit(event, payload);
  }
  Date.now = now;
  const lines = () => Deno.readTextFileSync(file).split("\n").filter(Boolean);
  await until("the forwarded events", () => lines().length >= count);
  return lines().map((line) => JSON.parse(line));
}

async function replay(sim, name) {
  return play(sim, (await forwarded(sim, name)).map((payload) => [payload.at - START, () => sim.hook("dsh", payload)]));
}

Deno.test("every dsh trace has its expected alerts", () => assertCoversAll("dsh", Object.keys(EXPECTED)));

for (const [name, expected] of Object.entries(EXPECTED)) {
  Deno.test(`dsh ${name}`, async () => {
    using sim = simulator({ rate_limit: 0 });
    assert.deepEqual((await replay(sim, name)).alerts(), expected);
  });
}

Deno.test("a request that finishes twice is one done even with no delay, in the reply's words", async () => {
  using sim = simulator({ channels: { ...TIERS, now: hookChannel(0) }, rate_limit: 0 });
  const sent = (await replay(sim, "subagent-background")).sent("now");
  assert.deepEqual(sent.map(({ items }) => [items[0].kind, items[0].folder]), [["done", "/home/dev/project"]]);
  assert.match(sent[0].items[0].summary, /^Done/);
});

Deno.test("the plugin throws nothing into dsh, whatever it is given", async () => {
  const emit = load(["/no/such/program"]);
  for (const { event, payload } of trace("dsh", "approve")) assert.equal(emit(event, payload), undefined);
  for (const type of ["assistant/message", "tool/result", "turn/end"]) {
    assert.equal(emit("session/event", { session: { id: "s" }, event: { type } }), undefined);
  }
  assert.equal(emit("agent/status", null), undefined);
  // An unhandled "error" event of the spawn would fail this test here.
  await new Promise((resolve) => setTimeout(resolve, 50));
});
