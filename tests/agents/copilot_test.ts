import assert from "node:assert/strict";
import { HOOKS } from "../../lib/agents/copilot/hooks.ts";
import { START } from "../support/simulator.ts";
import { agentSimulator, replay, testTraces } from "../support/terminal_traces.ts";
import { banner, team, trace } from "../support/traces.ts";

const SETUP = { hooks: HOOKS, variable: "COPILOT_HOME" };

const append = (sim, session, record) =>
  sim.write(`session-state/${session}/events.jsonl`, JSON.stringify(record) + "\n", { append: true });

function writeRecord(sim, { event, payload }, lines) {
  if (event === "#file") append(sim, lines.find((line) => line.event === "sessionStart").payload.sessionId, payload);
}

// What the person needed, from what they saw and did.
testTraces("copilot", SETUP, writeRecord, {
  "headless-approval": [team("done")],
  "headless-claude-settings": [team("done")],
  "headless-error": [team("failed")],
  "headless-turn": [team("done")],
  "tui-approve-long": [banner("approval"), team("done")],
  "tui-background-subagent": [banner("approval"), banner("done")],
  "tui-beckon-local-scope": [team("done")],
  "tui-deny": [banner("approval"), banner("approval")],
  "tui-deny-with-feedback": [banner("approval"), banner("done")],
  "tui-interrupt-error": [banner("failed")],
  "tui-question": [banner("question"), banner("done")],
  "tui-retry": ["failed: banner phone"],
  "tui-subagent": [banner("approval"), banner("done")],
  "tui-turn": [banner("done"), banner("done")],
});

Deno.test("Copilot: an approval has the description from the session's file, in the history too", async () => {
  await using sim = agentSimulator("copilot", SETUP);
  await replay(sim, "copilot", "tui-approve-long", writeRecord);
  assert.equal(sim.sent()[0].items[0].summary, "Write the marker");
  assert.equal(sim.history.find(({ type }) => type === "raised").summary, "Write the marker");
});

Deno.test("Copilot: what it sends to a project's Claude Code hooks raises nothing", async () => {
  await using sim = agentSimulator("copilot", SETUP);
  const calls = trace("copilot", "headless-claude-settings").filter(({ event }) => event.startsWith("claude:"));
  assert.equal(calls.length, 12);
  assert.deepEqual(calls.flatMap(({ payload }) => sim.signal("claude", payload) ?? []), []);
});

/** A session in which a prompt has just been sent. */
function session() {
  const sim = agentSimulator("copilot", SETUP);
  const send = (event, fields) => sim.fire(event, { sessionId: "s", timestamp: START + sim.now, ...fields });
  const record = (type, data = {}, agentId = undefined) =>
    append(sim, "s", { type, data, agentId, timestamp: new Date(START + sim.now).toISOString() });
  function ask(command, intention) {
    send("notification", { notification_type: "permission_prompt", message: `Run command: ${command}` });
    record("permission.requested", {
      requestId: command,
      permissionRequest: { kind: "shell", fullCommandText: command, intention },
    });
  }
  function stop(content) {
    record("assistant.message", { content });
    send("agentStop");
    sim.wait(100);
    record("hook.end");
  }
  send("userPromptSubmitted", { prompt: "Go" });
  const summaries = (channel) => sim.sent(channel).map(({ items }) => items[0].summary);
  return Object.assign(sim.wait(1000), { send, record, ask, stop, summaries });
}

Deno.test("Copilot: answering one of two dialogs leaves the other", async () => {
  await using sim = session();
  sim.ask("make", "Build it");
  sim.ask("make test", "Test it");
  sim.wait(3000).record("permission.completed", { requestId: "make test", result: { kind: "approved" } });
  assert.deepEqual(sim.finish().summaries("phone"), ["Build it"]);
});

Deno.test("Copilot: the same command asked again is not ended by the first answer", async () => {
  await using sim = session();
  sim.ask("make", "Build it");
  sim.wait(2000).record("permission.completed", { requestId: "make", result: { kind: "approved" } });
  sim.wait(200).send("notification", { notification_type: "permission_prompt", message: "Run command: make" });
  assert.equal(sim.finish().sent("team").length, 1);
});

Deno.test("Copilot: without its file, a denied request ends with the turn", async () => {
  await using sim = session();
  sim.send("notification", { notification_type: "permission_prompt", message: "Run command: make" });
  sim.wait(5000).send("agentStop");
  assert.deepEqual(sim.finish().alerts(), [banner("approval"), team("done")]);
});

Deno.test("Copilot: a background subagent's error is no failure, and the turn after it is announced", async () => {
  await using sim = session();
  sim.send("subagentStart", { agentId: "a" });
  sim.wait(500).stop("Delegated.");
  sim.wait(60_000).record("session.error", { message: "400 No" }, "a");
  sim.record("subagent.failed", {}, "a");
  sim.wait(500).send("userPromptSubmitted", { prompt: "<system_notification>\nAgent has failed." });
  sim.wait(500).stop("The subagent broke.");
  assert.deepEqual(sim.finish().alerts(), [team("done")]);
  assert.deepEqual(sim.summaries("phone"), ["The subagent broke."]);
});

Deno.test("Copilot: a subagent that an interrupt or a crash has ended holds no later turn", async () => {
  for (const end of [(sim) => sim.record("abort"), (sim) => sim.send("sessionStart", { source: "resume" })]) {
    await using sim = session();
    sim.send("subagentStart", { agentId: "a" });
    end(sim.wait(60_000));
    sim.wait(3000).send("userPromptSubmitted", { prompt: "Go on" });
    sim.wait(500).stop("Done.");
    assert.deepEqual(sim.wait(5000).alerts(), [banner("done")]);
  }
});

Deno.test("Copilot: autopilot is announced once, with its closing summary", async () => {
  await using sim = session();
  sim.record("session.mode_changed", { newMode: "autopilot" });
  sim.stop("Half way.");
  sim.wait(2500).send("userPromptSubmitted", { prompt: "You have not yet marked the task as complete using" });
  sim.wait(500).record("session.task_complete", { summary: "The cache is in place." });
  sim.wait(10).send("agentStop");
  sim.wait(100).record("hook.end");
  assert.deepEqual(sim.finish().alerts(), [team("done")]);
  assert.deepEqual(sim.summaries("phone"), ["The cache is in place."]);
});

Deno.test("Copilot: a session has a name only if the person gave it, since any other is the prompt", async () => {
  for (const [given, name] of [[true, "Cache work"], [false, undefined]]) {
    await using sim = session();
    sim.write("session-state/s/workspace.yaml", `name: Cache work\nuser_named: ${given}\n`);
    sim.stop("Done.");
    assert.equal(sim.finish().sent()[0].items[0].name, name);
  }
});
