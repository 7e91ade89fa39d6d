import assert from "node:assert/strict";
import * as fc from "fast-check";
import { event, prompt, ran, request, stop } from "../support/payloads.ts";
import { hookChannel, simulator } from "../support/simulator.ts";

const subagent = { agent_id: "a", agent_type: "Explore" };
const asks = { tool_name: "request_user_input_async", tool_input: { questions: [{ title: "Which?" }] } };
const PAYLOADS = [
  (session, word) => stop(session, word),
  (session, word) => request(session, word),
  (session, word) => ran(session, word),
  (session, word) => prompt(session, word),
  (session, word) => ({ ...request(session, word), ...subagent }),
  (session, word) => ({ ...stop(session), session_crons: [{ prompt: word }] }),
  (session, word) => event(session, "PostToolUse", { ...asks, tool_use_id: word }),
  (session) => event(session, "Notification", { notification_type: "permission_prompt" }),
  (session) => event(session, "Notification", { notification_type: "idle_prompt" }),
  (session) => event(session, "PreToolUse", { tool_name: "Read" }),
  (session) => event(session, "SubagentStart", subagent),
  (session) => event(session, "SubagentStop", subagent),
  (session) => event(session, "StopFailure"),
  (session) => event(session, "Interrupt"),
  (session) => event(session, "SessionEnd"),
];

const happening = fc.record({
  gap: fc.constantFrom(0, 1, 40, 700, 6000),
  agent: fc.constantFrom("claude", "codex"),
  session: fc.constantFrom("s", "t"),
  word: fc.constantFrom("one", "two"),
  payload: fc.constantFrom(...PAYLOADS),
  rank: fc.nat(),
  repeat: fc.boolean(),
});
const batches = fc.array(
  fc.record({ batch: fc.array(happening, { maxLength: 8 }), pause: fc.constantFrom(0, 2000, 20_000, 90_000) }),
  { maxLength: 5, size: "max" },
);

function run(batches, disturb) {
  const push = { type: "ntfy", topic: "t", burst: 2 };
  using sim = simulator({ channels: { now: hookChannel(0), soon: hookChannel(1), late: hookChannel(30), push } });
  let earlier = [];
  for (const { batch, pause } of batches) {
    const spooled = batch.map((it) => {
      sim.now += it.gap;
      return { ...it, signal: sim.signal(it.agent, it.payload(it.session, it.word)) };
    }).filter(({ signal }) => signal);
    // A worker that is killed before it has deleted a batch reads it again with the next.
    const repeated = [...spooled, ...(pause < 60_000 ? earlier : [])].filter(({ repeat }) => repeat);
    const disturbed = [...spooled, ...repeated].sort((a, b) => a.rank - b.rank);
    sim.step((disturb ? disturbed : spooled).map(({ signal }) => signal)).wait(pause);
    earlier = pause < 2000 ? spooled : [];
  }
  sim.wait(200_000);
  const deliveries = sim.sent().flatMap(({ channel, items }) => items.map(({ id }) => `${id} ${channel}`));
  const decisions = sim.history.map((entry) => JSON.stringify(entry));
  return { deliveries, decisions: decisions.sort() };
}

Deno.test("shuffling or repeating the signals of a batch changes no decision, and no delivery is made twice", async () => {
  let delivered = 0;
  const property = fc.property(batches, (batches) => {
    const [inOrder, disturbed] = [run(batches, false), run(batches, true)];
    assert.deepEqual(disturbed.decisions, inOrder.decisions);
    assert.equal(new Set(disturbed.deliveries).size, disturbed.deliveries.length);
    delivered += disturbed.deliveries.length;
  });
  await fc.assert(property, { seed: 20270104, numRuns: 60 });
  assert.ok(delivered > 300, `only ${delivered} deliveries were tried`);
});
