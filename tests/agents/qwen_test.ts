import assert from "node:assert/strict";
import { HOOKS } from "../../lib/agents/qwen/hooks.ts";
import { agentSimulator, pass, replay, testTraces } from "../support/terminal_traces.ts";
import { banner, team } from "../support/traces.ts";

const SETUP = { hooks: HOOKS, variable: "QWEN_HOME" };

function listWindow(sim) {
  if (!sim.commandLine.includes("-p")) sim.write(`sessions/${sim.pid}.json`, '{"kind":"tui"}');
}

// What the person needed, from what they saw and did.
testTraces("qwen", SETUP, listWindow, {
  "headless-approval": [team("done")],
  "headless-error": [team("failed")],
  "headless-turn": [team("done")],
  "tui-approve-long": [banner("approval"), team("done")],
  "tui-auto-mode": ["approval: banner phone"],
  "tui-background-subagent": [banner("approval"), team("done")],
  "tui-deny": [banner("approval"), banner("approval")],
  "tui-interrupt-error": [banner("failed")],
  "tui-question": [banner("question"), banner("done")],
  "tui-subagent": [banner("approval"), banner("approval"), banner("done")],
  "tui-turn": [banner("done")],
});

Deno.test("Qwen: a subagent's approval names it, and has the command's description", async () => {
  await using sim = agentSimulator("qwen", SETUP);
  await replay(sim, "qwen", "tui-subagent", listWindow);
  assert.partialDeepStrictEqual(sim.sent()[1].items[0], { role: "general-purpose", summary: "Write the marker" });
});

function session() {
  const sim = agentSimulator("qwen", SETUP);
  const transcript_path = sim.write("chats/s.jsonl", "");
  const send = (event, fields) =>
    sim.fire(event, { session_id: "s", transcript_path, hook_event_name: event, ...fields });
  const request = (agent_id) => send("PermissionRequest", { agent_id, tool_name: "run_shell_command" });
  const show = (agent_id) => send("Notification", { agent_id, notification_type: "permission_prompt" });
  return Object.assign(sim, { send, request, show });
}

Deno.test("Qwen: a request without a dialog is silent, and takes no other subagent's dialog with it", async () => {
  await using sim = session();
  sim.request("shown-1");
  sim.wait(10).request("refused-2");
  sim.wait(10).show("shown-1");
  sim.wait(500).send("PreToolUse", { agent_id: "busy-3", tool_name: "read_file" });
  assert.deepEqual(sim.finish().alerts(), [team("approval")]);
  assert.equal(sim.sent()[0].items[0].role, "shown");
});

Deno.test("Qwen: a dialog that another hook holds up for a minute alerts when it shows", async () => {
  await using sim = session();
  sim.request();
  assert.deepEqual(sim.wait(60_000).alerts(), []);
  sim.show();
  assert.deepEqual(sim.finish().alerts(), [team("approval")]);
});

Deno.test("Qwen: an error in a headless run counts only when the run has exited", async () => {
  await using sim = session();
  sim.send("UserPromptSubmit", { prompt: "Go" });
  const uiEvent = { "event.name": "qwen-code.api_error", error_message: "503 No capacity" };
  sim.write("chats/s.jsonl", JSON.stringify({ systemPayload: { uiEvent } }) + "\n");
  await pass(sim, 20_000);
  assert.deepEqual(sim.alerts(), []);
  await sim.exit();
  assert.deepEqual(sim.finish().alerts(), [team("failed")]);
  assert.equal(sim.sent()[0].items[0].summary, "503 No capacity");
});
