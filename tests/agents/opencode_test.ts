import assert from "node:assert/strict";
import { observe } from "../../lib/agents/opencode/plugin.mjs";
import { hookChannel, simulator, START, TIERS } from "../support/simulator.ts";
import { assertCoversAll, banner, team, trace } from "../support/traces.ts";
import { simulatedSystem } from "./plugin_host.ts";

// What the person needed, from what they saw and did. Both agents were taken through the same scenes.
const EXPECTED = {
  "headless-approval": [team("failed")],
  "headless-error": [team("failed")],
  "headless-turn": [team("done")],
  // A closed terminal does not prove that the answer was read.
  "tui-approve-long": [banner("approval"), team("done")],
  "tui-deny": [banner("approval"), banner("approval"), banner("approval")],
  "tui-interrupt-error": [banner("done"), banner("failed")],
  "tui-question": [banner("question"), banner("done"), banner("question")],
  "tui-subagent": [banner("approval"), banner("done")],
  "tui-turn": [banner("done")],
};

const WINDOW = ["bun", "/$bunfs/root/src/cli/tui/worker.js"];
const RUN = ["bun", "/$bunfs/root/src/index.js", "run", "Go"];

function replay(sim, agent, name) {
  const system = simulatedSystem(sim, agent);
  const hooks = observe({ directory: "/home/dev/project" }, system, name.startsWith("tui") ? WINDOW : RUN);
  return system.play(
    trace(agent, name),
    ({ event, payload }) =>
      event.startsWith("hook:")
        ? hooks[event.slice(5)]?.(payload)
        : hooks.event({ event: { type: event, properties: payload } }),
  );
}

for (const agent of ["opencode", "kilo"]) {
  Deno.test(`every ${agent} trace has its expected alerts`, () => assertCoversAll(agent, Object.keys(EXPECTED)));

  for (const [name, expected] of Object.entries(EXPECTED)) {
    Deno.test(`${agent} ${name}`, () => {
      using sim = simulator({ rate_limit: 0 });
      assert.deepEqual(replay(sim, agent, name).alerts(), expected);
    });
  }

  Deno.test(`${agent} names the subagent that asks, and gives the main agent's reply`, () => {
    using sim = simulator();
    const [approval, done] = replay(sim, agent, "tui-subagent").sent().map(({ items }) => items[0]);
    assert.deepEqual([approval.role, approval.subject, approval.session], ["general", "command", done.session]);
    assert.deepEqual([done.agent, done.summary, done.folder], [agent, "All done.", "/home/dev/project"]);
    assert.doesNotMatch(JSON.stringify(sim.dispatched), /touch marker/);
  });
}

/** A window whose events the test makes up, in the shapes of the traces. A channel with no delay gets every alert. */
function madeUp() {
  const sim = simulator({ channels: { ...TIERS, now: hookChannel(0) }, rate_limit: 0 });
  const system = simulatedSystem(sim, "opencode");
  const hooks = observe({ directory: "/work/shop" }, system, WINDOW);
  function emit(type, properties = {}, sessionID = "main") {
    hooks.event({ event: { type, properties: { sessionID, ...properties } } });
    system.wait(10);
  }
  const busy = (id) => emit("session.status", { status: { type: "busy" } }, id);
  const step = (info, id) => emit("message.updated", { info: { role: "assistant", ...info } }, id);
  const say = (text, id) => emit("message.part.updated", { part: { type: "text", text, time: { end: 1 } } }, id);
  return {
    sim,
    system,
    emit,
    busy,
    step,
    say,
    call: (tool) => hooks["tool.execute.before"]({ sessionID: "main", callID: "c", tool }),
    prompt(part = {}) {
      hooks["chat.message"]({ sessionID: "main" }, { message: { id: `m${sim.now}` }, parts: [part] });
      busy();
    },
    finish(text, id) {
      say(text, id);
      step({ finish: "stop" }, id);
      busy(id);
      emit("session.idle", {}, id);
    },
    /** Every alert that was raised, as "kind: summary". */
    raised() {
      system.wait(600_000);
      return sim.sent("now").map(({ items: [{ kind, summary }] }) => `${kind}: ${summary}`);
    },
    [Symbol.dispose]: () => sim[Symbol.dispose](),
  };
}

Deno.test("an interrupt before the model's request, or between two steps, is no finished turn", () => {
  using run = madeUp();
  run.prompt();
  run.emit("session.idle");
  run.prompt();
  run.say("I will look first.");
  run.step({ finish: "tool-calls" });
  run.emit("session.idle");
  assert.deepEqual(run.raised(), []);
});

Deno.test("a denial that the turn goes on from, and an overflow that compaction mends, still end in done", () => {
  using run = madeUp();
  run.prompt();
  run.emit("permission.replied", { requestID: "p", reply: "reject" });
  run.busy();
  run.emit("session.error", { error: { name: "ContextOverflowError", data: { message: "Too long" } } });
  run.busy();
  run.finish("Went round it.");
  assert.deepEqual(run.raised(), ["done: Went round it."]);
});

Deno.test("Kilo's answer that ends on a suggestion is done, with the text that comes after the idle", () => {
  using run = madeUp();
  run.prompt();
  run.call("suggest");
  run.emit("session.idle");
  run.say("It is written.");
  assert.deepEqual(run.raised(), ["done: It is written."]);
});

Deno.test("a compaction's summary is no reply", () => {
  using run = madeUp();
  run.busy();
  run.step({ summary: true });
  run.say("The user wants a cache.");
  run.step({ summary: true, finish: "stop" });
  run.emit("session.idle");
  assert.deepEqual(run.raised(), []);
});

Deno.test("a turn that waits for a background subagent is done once, after it", () => {
  using run = madeUp();
  run.prompt();
  run.emit("session.created", { info: { parentID: "main", agent: "general" } }, "child");
  run.busy("child");
  run.finish("I started a worker.");
  run.system.wait(400_000);
  run.finish("Child finished.", "child");
  run.prompt({ synthetic: true });
  run.finish("The worker found it.");
  assert.deepEqual(run.raised(), ["done: The worker found it."]);
});

Deno.test("a request that is approved automatically starts no hook", () => {
  using run = madeUp();
  run.prompt();
  run.emit("permission.asked", { id: "p", permission: "bash" });
  run.emit("permission.replied", { requestID: "p", reply: "once" });
  assert.deepEqual([run.raised(), run.system.messages.map(({ type }) => type)], [[], ["turn/start"]]);
});

Deno.test("a limit that is retried in hours is a failure until the retry, and one of seconds is not", () => {
  using run = madeUp();
  const retry = (ms, message) => run.emit("session.status", { status: { type: "retry", message, next: START + ms } });
  run.prompt();
  retry(30_000, "Slow down");
  run.busy();
  retry(7_200_000, "Usage limit reached");
  run.system.wait(20_000);
  run.busy();
  assert.deepEqual(run.raised(), ["failed: Usage limit reached"]);
  assert.equal(run.sim.sent("phone")[0].items[0].resetsAt, START + 7_200_000);
  assert.deepEqual(run.sim.sent("team"), []);
});

Deno.test("an alert has the session's title once it has one", () => {
  using run = madeUp();
  for (const title of ["New session - 2027-01-02T10:48:12.597Z", "Add a cache"]) {
    run.prompt();
    run.emit("session.updated", { info: { title } });
    run.finish("Done.");
  }
  assert.deepEqual(run.sim.sent("now").map(({ items }) => items[0].name), [undefined, "Add a cache"]);
});
