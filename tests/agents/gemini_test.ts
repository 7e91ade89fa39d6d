import assert from "node:assert/strict";
import { isHeadless } from "../../lib/agents/kit/run_mode.ts";
import { followWith } from "../../lib/agents/gemini/follower.ts";
import { HOOKS } from "../../lib/agents/gemini/hooks.ts";
import { limitDialogOn } from "../../lib/agents/gemini/window.ts";
import { FOLLOWERS } from "../../lib/worker/turns/watches.ts";
import { START } from "../support/simulator.ts";
import { agentSimulator, pass, testTraces } from "../support/terminal_traces.ts";
import { banner, team } from "../support/traces.ts";

const SETUP = { hooks: HOOKS, variable: "GEMINI_CLI_HOME" };

/** The window, as the follower sees it. The real one is in tests/real. */
const shown = {};
const reader = {
  title: () => Promise.resolve(shown.title),
  screen: () => Promise.resolve(shown.screen),
  commands: () => Promise.resolve(shown.commands ?? []),
};
FOLLOWERS.set("gemini", { follow: () => followWith(reader) });

// What the person needed, from what they saw and did.
testTraces("gemini", SETUP, (_sim, { event, note }) => event === "#title" && (shown.title = note), {
  "headless-approval": [team("done")],
  "headless-error": [team("failed")],
  "headless-turn": [team("done")],
  "tui-approve-long": [banner("approval"), team("done")],
  "tui-deny": [banner("approval"), banner("approval")],
  "tui-interrupt-error": [banner("failed"), banner("done")],
  "tui-question": [banner("question"), banner("done")],
  "tui-subagent": [banner("approval"), banner("done")],
  "tui-turn": [banner("done")],
});

/** A session in which a prompt has just been sent. */
function session(headless = false) {
  Object.assign(shown, { title: undefined, screen: undefined, commands: undefined });
  const sim = agentSimulator("gemini", { ...SETUP, headless });
  const timestamp = () => new Date(START + sim.now).toISOString();
  const record = (fields, file = "chats/main.jsonl") =>
    sim.write(file, JSON.stringify({ timestamp: timestamp(), ...fields }) + "\n", { append: true });
  const transcript_path = record({ type: "user", content: [{ text: "Go" }] });
  const send = (event, fields) =>
    sim.fire(event, { session_id: "s", transcript_path, hook_event_name: event, timestamp: timestamp(), ...fields });
  const ask = (details) => send("Notification", { notification_type: "ToolPermission", details });
  send("BeforeAgent", { prompt: "Go" });
  return Object.assign(sim.wait(100), { record, send, ask, first: () => sim.sent()[0].items[0] });
}

const scheduled = (...calls) => ({
  type: "gemini",
  toolCalls: calls.map(([name, args]) => ({ name, args, status: "scheduled" })),
});

Deno.test("Gemini: an error after some words is a failure, in the service's words", async () => {
  await using sim = session();
  sim.record({ type: "gemini", content: "Starting." });
  const wrapped = JSON.stringify({ error: { message: JSON.stringify({ error: { message: "No capacity" } }) } });
  sim.record({ type: "error", content: `[API Error: ${wrapped}]\nPlease wait.` });
  sim.record({ type: "info", content: "This request failed." });
  sim.send("AfterAgent", { prompt_response: "Starting." });
  assert.deepEqual(sim.finish().alerts(), [team("failed")]);
  assert.equal(sim.first().summary, "No capacity");
});

Deno.test("Gemini: an empty reply that it follows up by itself is no alert, and the last reply is the summary", async () => {
  await using sim = session();
  sim.record({ type: "gemini", content: [] });
  sim.send("AfterAgent", { prompt_response: "[no response text]" });
  sim.wait(1500).send("BeforeAgent", { prompt: "[System: You successfully executed a tool but returned nothing]" });
  sim.wait(20_000).record({ type: "gemini", content: "The cache is in place." });
  sim.send("AfterAgent", { prompt_response: "I will look first.\nThe cache is in place." });
  assert.deepEqual(sim.finish().alerts(), [team("done")]);
  assert.equal(sim.first().summary, "The cache is in place.");
});

Deno.test("Gemini: a turn's end that another hook refuses is no alert", async () => {
  await using sim = session();
  sim.record({ type: "gemini", content: "Too early." });
  sim.send("AfterAgent", { prompt_response: "Too early." });
  sim.wait(300).record({ type: "user", content: [{ text: "Keep going" }] });
  assert.deepEqual(sim.finish().alerts(), []);
});

Deno.test("Gemini: a subagent's dialog has its words, and another subagent's result does not end it", async () => {
  await using sim = session();
  const delegation = ["invoke_agent", { agent_name: "tester" }];
  sim.record(scheduled(delegation, delegation));
  sim.record(scheduled(["run_shell_command", { command: "make", description: "Build it" }]), "chats/s/a.jsonl");
  sim.ask({ type: "exec", command: "make" });
  shown.commands = [Deno.pid + 1];
  sim.wait(500).send("AfterTool", { tool_name: "run_shell_command", tool_input: { command: "ls" } });
  await pass(sim, 20_000);
  assert.deepEqual(sim.finish().alerts(), [team("approval")]);
  assert.partialDeepStrictEqual(sim.first(), { summary: "Build it", role: "tester" });
});

Deno.test("Gemini: dialogs that open together are one alert, which only a new command ends", async () => {
  await using sim = session();
  shown.commands = [Deno.pid - 1];
  // The title lags behind the hook for as long as other hooks take.
  shown.title = "✦  Working…";
  sim.ask({ type: "exec", command: "make" });
  sim.wait(50).ask({ type: "exec", command: "make test" });
  await pass(sim, 20_000);
  shown.commands.push(Deno.pid + 1);
  await pass(sim, 22_000);
  assert.deepEqual(sim.finish().alerts(), ["approval: banner phone"]);
});

Deno.test("Gemini: the transcript shows a denial, which ends the turn and lets the worker go", async () => {
  await using sim = session();
  sim.ask({ type: "edit", fileName: "cache.ts", newContent: "private" });
  await pass(sim, 3000);
  sim.record({ type: "info", content: "Request cancelled." });
  await pass(sim, 10_000);
  assert.ok(!sim.isWorkerRunning);
  assert.deepEqual(sim.finish().alerts(), [banner("approval")]);
  assert.deepEqual(sim.first().files, ["cache.ts"]);
});

Deno.test("Gemini: a headless run that is not recognised as one still announces its end or its error", async () => {
  await using finished = session();
  finished.send("AfterAgent", { prompt_response: "Done." });
  finished.wait(800).send("SessionEnd", { reason: "exit" });
  assert.deepEqual(finished.finish().alerts(), [team("done")]);

  await using failed = session();
  failed.record({ $rewindTo: "1" });
  for (let times = 0; times < 3; times++) failed.wait(300).send("SessionEnd", { reason: "exit" });
  assert.deepEqual(failed.finish().alerts(), [team("failed")]);
});

Deno.test("Gemini: a run that is stopped with Ctrl-C is silent, and one that crashes is a failure", async () => {
  for (const [stopped, expected] of [[true, []], [false, [team("failed")]]]) {
    await using sim = session(true);
    await pass(sim, 3000);
    if (stopped) sim.record({ $rewindTo: "1" });
    await sim.exit();
    await pass(sim, 10_000);
    assert.deepEqual(sim.finish().alerts(), expected);
  }
});

Deno.test("Gemini: the usage limit's dialog is told from an approval, and from the same words in a reply", () => {
  const box = (...lines) => ["╭────╮", ...lines.map((line) => `│ ${line}   │`), "╰────╯", ""];
  const limit = box("", "Usage limit reached.", "● 1. Keep trying", "  2. Stop", "");
  assert.equal(limitDialogOn(["> Go", ...limit]), "Usage limit reached.");
  assert.equal(limitDialogOn([...limit, "> Type your message"]), undefined);
  assert.equal(limitDialogOn(box("Allow execution?", "● 1. Allow once", "  2. Stop")), undefined);
});

Deno.test("Gemini: a -p among the words of an interactive prompt does not make the run headless", () => {
  const runs = (line) => isHeadless({ commandLine: () => line.split(" "), hasTerminal: () => true });
  assert.equal(runs("gemini -i explain mkdir -p"), false);
  assert.equal(runs("gemini -p explain sed -i"), true);
});
