import assert from "node:assert/strict";
import { event, prompt, request, stop } from "../support/payloads.ts";
import { simulator } from "../support/simulator.ts";
import { assertCoversAll, banner, phone, team, trace } from "../support/traces.ts";
import { appendRecord, replay } from "./codex_replay.ts";

// What the person needed, from what they saw and did. A trace has no window, so the real tests cover
// what is marked "Only the window".
const EXPECTED = {
  "exec-api-error": [team("failed")],
  "exec-approval": [team("done")],
  "exec-basic": [team("done")],
  "exec-sigint": [],
  // The first run is resumed within a second.
  "exec-variants": [team("done"), team("done")],
  "tui-api-error": [team("failed")],
  "tui-rate-limit": [team("failed")],
  "tui-usage-limit": [team("failed")],
  "tui-dropped-stream": [team("failed")],
  "tui-review": [team("done")],
  "tui-approval-approve": [banner("approval"), banner("done")],
  "tui-approval-deny": [banner("approval"), banner("done")],
  "tui-approval-long-command": [banner("approval"), banner("done")],
  "tui-approval-long-command-polled": [banner("approval"), banner("done")],
  "tui-approval-parallel": [phone("approval"), phone("approval"), banner("done")],
  "tui-auto-review-allow": [banner("done")],
  "tui-auto-review-deny": [banner("done")],
  // Only the window: on the shared server, /exit in the second one fires what the closing of the first does.
  "tui-daemon": [banner("done"), team("done"), team("done")],
  "tui-daemon-window-closed-at-approval": [team("approval")],
  "tui-goal": [],
  "tui-interrupt-compact-error": [banner("done"), banner("failed"), banner("done")],
  // Only the window: the MCP server's own prompt.
  "tui-mcp": [banner("approval"), banner("approval"), banner("done")],
  "tui-question-async-turn-ends": [banner("question"), banner("done")],
  // Only the window: skipping the question, which therefore still stands for the turn's end.
  "tui-question-edge-cases": [banner("question")],
  "tui-question-sync-plan-mode": [banner("question"), banner("approval")],
  "tui-question-sync-unanswered": [phone("question"), team("done")],
  "tui-queued-and-steered-input": [banner("done")],
  "tui-subagent": [banner("approval"), banner("done")],
};

// The automatic reviewer, a goal's next turn, and that the session ended by /exit.
const ONLY_THE_ROLLOUT_SILENCES = {
  "tui-auto-review-allow": ["approval"],
  "tui-auto-review-deny": ["approval"],
  "tui-goal": ["done"],
  "tui-question-edge-cases": ["done"],
};

// No hook fires for an error in a window.
const ONLY_THE_ROLLOUT_FAILS = /^tui-.*(error|limit|stream)$/;

const append = (sim, file, type, payload) => appendRecord(sim, file, { type, payload });

Deno.test("every Codex trace has its expected alerts", () => assertCoversAll("codex", Object.keys(EXPECTED)));

for (const [name, expected] of Object.entries(EXPECTED)) {
  Deno.test(`codex ${name}`, () => {
    using hooksOnly = simulator({ rate_limit: 0 });
    assert.deepEqual(replay(hooksOnly, name, { keep: (event) => event !== "notify" }).alerts(), expected);
    using withLegacyNotify = simulator({ rate_limit: 0 });
    assert.deepEqual(replay(withLegacyNotify, name).alerts(), expected);
  });

  Deno.test(`codex ${name} loses no alert that a hook gives when the rollout cannot be read`, () => {
    using sim = simulator({ rate_limit: 0 });
    const kinds = (alerts) => alerts.map((alert) => alert.split(":")[0]);
    const actual = kinds(replay(sim, name, { withRollouts: false }).alerts());
    const hooked = kinds(expected).filter((kind) => kind !== "failed" || !ONLY_THE_ROLLOUT_FAILS.test(name));
    assert.deepEqual(actual.sort(), [...hooked, ...(ONLY_THE_ROLLOUT_SILENCES[name] ?? [])].sort());
  });
}

Deno.test("legacy notify alone announces the main thread, not its title or its subagent", () => {
  for (const withRollouts of [true, false]) {
    using sim = simulator();
    replay(sim, "tui-subagent", { keep: (event) => event === "notify", withRollouts });
    assert.deepEqual(sim.sent("banner").map(({ items }) => items[0].summary), ["I started a worker."]);
  }
});

Deno.test("legacy notify announces a real answer that is JSON", () => {
  using sim = simulator();
  const real = trace("codex", "tui-mcp").findLast(({ event }) => event === "notify").payload;
  sim.hook("codex", { ...real, "last-assistant-message": '{"title":"A real answer"}' });
  assert.deepEqual(sim.finish().alerts(), [team("done")]);
});

Deno.test("a subagent's approval names it, and done waits for the subagent's end", () => {
  using sim = simulator();
  const [approval, done] = replay(sim, "tui-subagent").sent();
  assert.equal(approval.items[0].role, "default");
  const ended = trace("codex", "tui-subagent").find(({ event }) => event === "SubagentStop").at_ms;
  assert.ok(done.at > ended + 500, `done went out at ${done.at}`);
});

Deno.test("a subagent that dies without a hook stops holding done when its rollout ends", () => {
  using sim = simulator();
  const transcript_path = append(sim, "child.jsonl", "event_msg", { type: "task_started" });
  sim.hook("codex", event("s", "SubagentStart", { agent_id: "a", transcript_path })).wait(10).hook("codex", stop("s"));
  assert.deepEqual(sim.finish().alerts(), []);
  append(sim, "child.jsonl", "event_msg", { type: "turn_aborted" });
  assert.deepEqual(sim.finish().alerts(), [team("done")]);
});

Deno.test("ten approvals that the automatic reviewer settles, some slowly, are silent", () => {
  using sim = simulator();
  const transcript_path = append(sim, "r.jsonl", "turn_context", { turn_id: "t", approvals_reviewer: "auto_review" });
  // The turn's settings lie far from the end of a long rollout.
  append(sim, "r.jsonl", "response_item", { output: "x".repeat(300_000) });
  for (let count = 0; count < 10; count++) {
    sim.hook("codex", { ...request("s", `step ${count}`), turn_id: "t", transcript_path }).wait(count * 1000);
  }
  assert.deepEqual(sim.finish().alerts(), []);
});

Deno.test("a Stop that another hook blocks gives one done, after the last Stop", () => {
  using sim = simulator();
  const transcript_path = append(sim, "r.jsonl", "event_msg", { type: "task_started", turn_id: "t" });
  sim.hook("codex", { ...stop("s", "First."), turn_id: "t", transcript_path }).wait(300);
  append(sim, "r.jsonl", "response_item", { role: "user", content: [{ text: "<hook_prompt>Go on</hook_prompt>" }] });
  sim.wait(40_000);
  append(sim, "r.jsonl", "response_item", { role: "assistant", content: [{ text: "Last." }] });
  sim.hook("codex", { ...stop("s", "Last."), turn_id: "t", transcript_path, stop_hook_active: true }).finish();
  assert.deepEqual(sim.sent().map(({ items }) => items[0].summary), ["Last.", "Last.", "Last."]);
});

Deno.test("a refused question is silent however long the model then thinks", () => {
  using sim = simulator();
  const transcript_path = append(sim, "r.jsonl", "response_item", { type: "function_call_output", call_id: "c1" });
  sim.hook("codex", event("s", "PreToolUse", { tool_name: "request_user_input", tool_use_id: "c1", transcript_path }));
  assert.deepEqual(sim.finish().alerts(), []);
});

Deno.test("done is announced when the session ends with its async question unsent", () => {
  using sim = simulator();
  const tool_input = { questions: [{ title: "Which?" }] };
  sim.hook("codex", event("s", "PostToolUse", { tool_name: "request_user_input_async", tool_input })).wait(100);
  sim.hook("codex", stop("s")).wait(50).hook("codex", event("s", "SessionEnd"));
  assert.deepEqual(sim.finish().alerts(), [team("done")]);
});

Deno.test("an alert has the thread's latest name", () => {
  using sim = simulator();
  const names = [["s1", "First"], ["s1", "My thread"], ["s2", "Other"]];
  sim.write("session_index.jsonl", names.map(([id, thread_name]) => JSON.stringify({ id, thread_name })).join("\n"));
  assert.equal(sim.hook("codex", stop("s1")).finish().sent()[0].items[0].name, "My thread");
});

Deno.test('with "completion": "task", only a final answer is a finished task', () => {
  using sim = simulator({ completion: "task" });
  for (const phase of ["commentary", "final_answer"]) {
    const transcript_path = append(sim, "r.jsonl", "response_item", { role: "assistant", phase, content: [] });
    sim.hook("codex", prompt("s")).wait(10).hook("codex", { ...stop("s", phase), transcript_path }).finish();
  }
  assert.deepEqual(sim.sent("banner").map(({ items }) => items[0].summary), ["final_answer"]);
});

Deno.test("a command that is asked for again alerts even if its own PreToolUse hook starts late", () => {
  for (const gap of [2000, 8000]) {
    using sim = simulator();
    sim.hook("codex", request("s")).wait(gap).hook("codex", request("s")).wait(5);
    sim.hook("codex", event("s", "PreToolUse", { tool_name: "Bash" }));
    assert.equal(sim.finish().sent("team").length, 1);
  }
});

Deno.test("an empty reply is done, not a plan", () => {
  using sim = simulator();
  const rollout = append(sim, "r.jsonl", "event_msg", {
    type: "task_started",
    turn_id: "t",
    collaboration_mode_kind: "default",
  });
  sim.hook("codex", { ...stop("tui", null), turn_id: "t", transcript_path: rollout });
  sim.hook("codex", { ...stop("ephemeral", null), transcript_path: null });
  assert.deepEqual(sim.finish().alerts(), [team("done"), team("done")]);
});

Deno.test("a call's id that comes again in a later turn is another question", () => {
  using sim = simulator();
  for (const turn_id of ["t1", "t2"]) {
    const call = { tool_name: "request_user_input", tool_use_id: "call_1", turn_id };
    sim.hook("codex", event("s", "PreToolUse", call)).wait(2000).hook("codex", event("s", "PostToolUse", call)).wait(
      100,
    );
  }
  assert.deepEqual(sim.finish().alerts(), [banner("question"), banner("question")]);
});

Deno.test("legacy notify from a Codex that names no client is announced", () => {
  using sim = simulator();
  sim.hook("codex", { type: "agent-turn-complete", "thread-id": "t", "input-messages": ["Go"] });
  assert.deepEqual(sim.finish().alerts(), [team("done")]);
});

Deno.test("a usage limit carries its reset time, which an empty account has not", () => {
  using sim = simulator();
  const counts = trace("codex", "tui-usage-limit").flatMap(({ payload }) =>
    payload.payload?.rate_limits?.primary ?? []
  );
  const [limit] = replay(sim, "tui-usage-limit").sent()[0].items;
  assert.partialDeepStrictEqual(limit, { failure: "usage_limit", resetsAt: counts.at(-1).resets_at * 1000 });
  assert.match(limit.summary, /usage limit\. Try again at \d/);

  const transcript_path = append(sim, "r.jsonl", "event_msg", { type: "task_started", turn_id: "t" });
  sim.hook("codex", { ...prompt("s"), turn_id: "t", transcript_path }).wait(100);
  const error = { message: "Quota exceeded.", codex_error_info: "usage_limit_exceeded" };
  append(sim, "r.jsonl", "event_msg", { type: "task_complete", turn_id: "t", error });
  const [quota] = sim.finish().sent().at(-1).items;
  assert.deepEqual([quota.summary, quota.resetsAt], ["Quota exceeded.", undefined]);
});

Deno.test("an error alerts in a turn that a goal began, and in one that a Stop hook sent back to work", () => {
  for (const turn_id of ["t2", "t1"]) {
    using sim = simulator();
    const write = (payload) => append(sim, "r.jsonl", "event_msg", payload);
    const first = { turn_id: "t1", transcript_path: write({ type: "task_started", turn_id: "t1" }) };
    sim.hook("codex", { ...prompt("s"), ...first }).wait(5000).hook("codex", { ...stop("s"), ...first }).wait(20);
    if (turn_id === "t1") write({ role: "user", content: [{ text: "<hook_prompt>Go on</hook_prompt>" }] });
    else [write({ type: "task_complete", turn_id: "t1" }), write({ type: "task_started", turn_id })];
    sim.wait(120_000);
    write({ type: "task_complete", turn_id, error: { message: "Overloaded" } });
    // A worker that starts later must not find the same error again.
    assert.deepEqual(sim.finish().step().finish().alerts(), [team("failed")]);
    assert.ok(!sim.isWorkerRunning);
  }
});

Deno.test("a session's end is leaving only in a window's own process, wherever the thread was made", () => {
  const cases = [["cli", "own", banner], ["cli", "server", team], ["vscode", "own", banner], [
    "vscode",
    "server",
    team,
  ]];
  for (const [source, host, reach] of cases) {
    using sim = simulator();
    sim.commandLine = host === "own" ? ["codex", "--no-daemon"] : undefined;
    sim.write("app-server-daemon/daemon.pid", JSON.stringify({ pid: host === "server" ? sim.pid : 0 }));
    const transcript_path = append(sim, "r.jsonl", "session_meta", { source });
    sim.hook("codex", stop("s")).wait(3000).hook("codex", event("s", "SessionEnd", { transcript_path }));
    assert.deepEqual(sim.finish().alerts(), [reach("done")], `${source} ${host}`);
  }
});

Deno.test("only a thread of an app's with no rollout and a JSON reply is hidden", () => {
  const cases = [["app-server", '{"suggestions":[]}', 0], ["app-server", "In words.", 1], ["exec", '{"a":1}', 1]];
  for (const [command, reply, count] of cases) {
    using sim = simulator();
    sim.commandLine = ["codex", command];
    assert.equal(sim.hook("codex", { ...stop("s", reply), transcript_path: null }).finish().alerts().length, count);
  }
});
