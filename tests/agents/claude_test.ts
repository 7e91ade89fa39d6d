import assert from "node:assert/strict";
import { HOOKS } from "../../lib/agents/claude/hooks.ts";
import ACTIONS from "../fixtures/claude/actions.json" with { type: "json" };
import { event, prompt, ran, request, stop } from "../support/payloads.ts";
import { hookChannel, simulator } from "../support/simulator.ts";
import { assertCoversAll, banner, phone, play, team, trace } from "../support/traces.ts";

// What the person needed, from what they saw and did. A turn that they leave within a second gives nothing.
const EXPECTED = {
  "print-api-error": [team("failed")],
  "print-auto-mode-denied": [team("done")],
  "print-background-subagent": [team("done")],
  "print-sigint": [],
  "print-stop-hook-active": [team("done")],
  "print-tools": [team("done")],
  "tui-api-error": [phone("failed")],
  "tui-approve": [banner("approval"), banner("done")],
  "tui-approve-quick": [banner("approval"), banner("done")],
  "tui-ask-user-question": [banner("question"), banner("question")],
  "tui-ask-user-question-allowlisted": [banner("question")],
  "tui-background-shell": [phone("done"), banner("done")],
  "tui-background-subagent-permission": [banner("approval"), banner("done")],
  "tui-compact-clear-rename": [banner("done"), banner("done"), banner("done")],
  "tui-deny": [banner("approval")],
  "tui-deny-with-feedback": [banner("approval"), banner("done")],
  "tui-elicitation": [banner("question")],
  "tui-idle": [phone("done")],
  "tui-idle-typing": [banner("done")],
  "tui-interrupt": [],
  "tui-message-queued-while-busy": [],
  "tui-parallel-tools": [banner("approval"), banner("approval"), banner("approval"), phone("approval")],
  "tui-permission-answered-by-hook": [banner("done")],
  "tui-prompt-keypress": [phone("approval")],
  "tui-scheduled-wakeup": [phone("done"), banner("done")],
  "tui-subagent-busy-while-main-waits": [banner("approval"), banner("done")],
};

// PreToolUse is installed for MCP tools only.
const INSTALLED = HOOKS.filter(({ matcher }) => !matcher).map(({ event }) => event);

/** Replays the hooks that Beckon installs and the status file, or else every hook and nothing more. */
function replay(sim, name, { hooksOnly = false } = {}) {
  sim.env.CLAUDE_CODE_SESSION_ATTENDED = name.startsWith("print") ? "0" : "1";
  const lines = trace("claude", name);
  const actions = ACTIONS[name].map(({ at_ms: at, status, user }) => [at, () => {
    if (status) sim.status(status);
    else if (/^key (x|Up|Down|Tab)/.test(user)) sim.input = { at, key: true };
  }]);
  const exit = [lines.at(-1).at_ms + 1, () => sim.status(undefined)];
  const hooks = lines.filter(({ event }) => hooksOnly || INSTALLED.includes(event)).map((
    { at_ms, payload },
  ) => [at_ms, () => sim.hook("claude", payload)]);
  return play(sim, [...(hooksOnly ? [] : [...actions, exit]), ...hooks]);
}

const notification = (type) => event("s", "Notification", { notification_type: type, message: "Claude needs you" });
const background = (type) => ({ background_tasks: [{ id: "b", type, status: "running" }] });

Deno.test("every Claude Code trace has its expected alerts", () => assertCoversAll("claude", Object.keys(EXPECTED)));

for (const [name, expected] of Object.entries(EXPECTED)) {
  Deno.test(`claude ${name}`, () => {
    using sim = simulator({ rate_limit: 0 });
    assert.deepEqual(replay(sim, name).alerts(), expected);
  });

  Deno.test(`claude ${name} has the same alerts without the status file`, () => {
    using sim = simulator({ rate_limit: 0 });
    const kinds = (alerts) => alerts.map((alert) => alert.split(":")[0]);
    assert.deepEqual(kinds(replay(sim, name, { hooksOnly: true }).alerts()), kinds(expected));
  });
}

Deno.test("done waits for the Stop after a background subagent", () => {
  using sim = simulator();
  sim.hook("claude", { ...stop("s", "Started."), ...background("subagent") }).wait(40_000);
  sim.hook("claude", { ...stop("s", "Finished."), background_tasks: [] }).finish();
  assert.deepEqual(sim.alerts(), [team("done")]);
  assert.equal(sim.sent()[0].at, 41_000);
});

Deno.test("a background shell does not hold done, and is mentioned", () => {
  using sim = simulator();
  sim.hook("claude", { ...stop("s"), ...background("shell") }).finish();
  assert.deepEqual(sim.sent().map(({ items }) => items[0].shells), [1, 1, 1]);
});

Deno.test("an unanswered approval of a subagent names it, and outlasts the main turn", () => {
  using sim = simulator();
  sim.hook("claude", { ...request("s"), agent_id: "a", agent_type: "Explore" }).wait(100);
  sim.hook("claude", { ...stop("s"), ...background("subagent") }).finish();
  assert.deepEqual(sim.alerts(), [team("approval")]);
  assert.equal(sim.sent()[0].items[0].role, "Explore");
});

Deno.test("a long command that was approved after 4 s pages nobody", () => {
  using sim = simulator();
  sim.status("busy");
  sim.hook("claude", request("s")).wait(100).status("waiting");
  sim.wait(4000).status("busy");
  sim.wait(420_000).hook("claude", ran("s")).finish();
  assert.deepEqual(sim.alerts(), [banner("approval")]);
  assert.ok(sim.dispatched.find(({ withdraw }) => withdraw).at < 6000);
});

Deno.test("a question outlasts a subagent's work, a parallel read and the machine's prompts", () => {
  using sim = simulator();
  sim.hook("claude", { ...stop("s"), session_crons: [{ prompt: "check the deploy" }], ...background("subagent") });
  const tool_input = { questions: [{ question: "Which?" }] };
  sim.wait(100).hook("claude", event("s", "PermissionRequest", { tool_name: "AskUserQuestion", tool_input }));
  for (let count = 0; count < 10; count++) {
    sim.wait(5000).hook("claude", { ...ran("s"), agent_id: "a" }).hook("claude", { ...ran("s"), tool_name: "Read" });
    sim.hook("claude", prompt("s", "<task-notification>…")).hook("claude", prompt("s", "check the deploy"));
  }
  assert.deepEqual(sim.finish().alerts(), [team("question")]);
});

Deno.test("idle_prompt neither repeats done nor restarts its delays", () => {
  using sim = simulator({ channels: { team: hookChannel(300), asks: hookChannel(3, { events: ["notification"] }) } });
  sim.hook("claude", stop("s")).wait(60_000).hook("claude", notification("idle_prompt")).finish();
  const sent = sim.sent().map(({ at, channel, items }) => [at, channel, items[0].kind]);
  assert.deepEqual(sent, [[63_000, "asks", "idle"], [300_000, "team", "done"]]);
});

Deno.test("a request, its Notification, or both in either order are one alert, timed from the first", () => {
  const [asked, reminded] = [request("s"), notification("permission_prompt")];
  for (const payloads of [[asked], [reminded], [asked, reminded], [reminded, asked]]) {
    using sim = simulator();
    for (const payload of payloads) sim.hook("claude", payload).wait(8000);
    assert.deepEqual(sim.finish().sent().map(({ at }) => at), [1000, 15_000, 300_000]);
  }
});

Deno.test("a Stop that another hook blocks gives one done, after the last Stop", () => {
  using sim = simulator();
  sim.status("busy");
  sim.hook("claude", stop("s", "First.")).wait(40_000);
  sim.hook("claude", { ...stop("s", "Last."), stop_hook_active: true }).wait(20).status("idle");
  assert.deepEqual(sim.finish().sent().map(({ items }) => items[0].summary), ["Last.", "Last.", "Last."]);
});

Deno.test("a rate limit is one failed alert that carries the time", () => {
  using sim = simulator();
  sim.hook(
    "claude",
    event("s", "StopFailure", { error: "rate_limit", last_assistant_message: "Limit hit, resets 16:20" }),
  );
  sim.wait(60_000).hook("claude", notification("idle_prompt")).finish();
  assert.deepEqual(sim.alerts(), [team("failed")]);
  assert.equal(sim.sent()[0].items[0].summary, "Limit hit, resets 16:20");
});

Deno.test("a headless run's error is found in the transcript, whether or not its own hook survived", () => {
  for (const survived of [true, false]) {
    using sim = simulator();
    sim.env.CLAUDE_CODE_SESSION_ATTENDED = "0";
    const error = { type: "assistant", isApiErrorMessage: true, message: { content: [{ text: "API Error: 429" }] } };
    const transcript_path = sim.write("t.jsonl", `${JSON.stringify(error)}\n{"type":"last-prompt"}\n`);
    if (survived) sim.hook("claude", event("s", "StopFailure", { last_assistant_message: "API Error: 429" }));
    sim.wait(100).hook("claude", event("s", "SessionEnd", { reason: "other", transcript_path }));
    assert.deepEqual(sim.finish().alerts(), [team("failed")]);
  }
});

Deno.test("an editor that runs Claude's hooks with its own payload is silent", () => {
  using sim = simulator();
  sim.hook("claude", { conversation_id: "c", hook_event_name: "stop", status: "completed", workspace_roots: ["/w"] });
  sim.hook("claude", { ...stop("s"), cursor_version: "2.4.0" });
  sim.hook("claude", { ...stop("s"), timestamp: "2027-01-04T12:00:00Z" });
  sim.hook("claude", { sessionId: "s", hookEventName: "Stop" });
  sim.hook("claude", notification("auth_success"));
  assert.deepEqual(sim.finish().history, []);
});

Deno.test("a status file that is stale, foreign or odd means that the dialog still waits", () => {
  for (const more of [{ sessionId: "another" }, { status: "new-state" }, { status: 7 }]) {
    using sim = simulator();
    sim.status("busy");
    sim.hook("claude", request("s")).wait(100).status("busy", more);
    assert.deepEqual(sim.finish().alerts(), [team("approval")]);
  }
});

Deno.test("a request that another hook allows is silent even if the command is long", () => {
  using sim = simulator();
  sim.status("busy");
  assert.deepEqual(sim.wait(100).hook("claude", request("s")).finish().alerts(), []);
});

Deno.test("a host that never updates the status file alerts on its Notification", () => {
  using sim = simulator();
  sim.status("busy");
  sim.wait(100).hook("claude", request("s")).wait(6000).hook("claude", notification("permission_prompt"));
  assert.deepEqual(sim.finish().alerts(), [team("approval")]);
});

Deno.test("a headless run's request is silent, unless an editor drives the run and shows a dialog", () => {
  for (const [status, expected] of [[undefined, []], ["busy", []], ["waiting", [team("approval")]]]) {
    using sim = simulator();
    sim.env.CLAUDE_CODE_SESSION_ATTENDED = "0";
    sim.status(status);
    assert.deepEqual(sim.wait(100).hook("claude", request("s")).finish().alerts(), expected);
  }
});

Deno.test("a request that was refused between two looks at the status ends, but not one that another queues behind", () => {
  for (const [refused, first] of [[true, banner("approval")], [false, team("approval")]]) {
    using sim = simulator({ rate_limit: 0 });
    sim.status("busy");
    sim.hook("claude", request("s", "first")).wait(50).status("waiting");
    sim.wait(4200).hook("claude", request("s", "second")).wait(50);
    if (refused) sim.status("waiting");
    assert.deepEqual(sim.finish().alerts(), [first, team("approval")]);
  }
});

Deno.test("a late hook of the turn that stopped does not cancel done, but new work does", () => {
  for (const [gap, expected] of [[20, [team("done")]], [2000, [team("done")]], [5000, [banner("done")]]]) {
    using sim = simulator();
    sim.hook("claude", stop("s")).wait(gap).hook("claude", ran("s"));
    assert.deepEqual(sim.finish().alerts(), expected);
  }
});

Deno.test("a request that is made again, after a refusal that fired no hook, is a new alert", () => {
  using sim = simulator({ channels: { banner: hookChannel(3) } });
  sim.hook("claude", request("s")).wait(20_000).hook("claude", request("s"));
  assert.deepEqual(sim.finish().alerts(), [banner("approval"), banner("approval")]);
});

Deno.test("a background workflow of any length gives one done, at its end", () => {
  using sim = simulator();
  sim.status("busy");
  sim.hook("claude", { ...stop("s", "Started."), ...background("workflow") }).wait(20 * 60_000);
  sim.hook("claude", prompt("s", "<task-notification>…")).wait(2000).hook("claude", stop("s", "Over.")).status("idle");
  assert.deepEqual(sim.finish().sent().map(({ items }) => items[0].summary), ["Over.", "Over.", "Over."]);
});

Deno.test("a lead's done waits while a teammate works, and goes out on time while one only rests", () => {
  using sim = simulator();
  const members = (isActive) => [{ backendType: "in-process" }, { backendType: "tmux", isActive }];
  const setTeam = (isActive) =>
    sim.write("teams/t/config.json", JSON.stringify({ leadSessionId: "s", members: members(isActive) }));
  sim.status("busy");
  setTeam(true);
  sim.hook("claude", { ...stop("s", "Delegated."), ...background("teammate") }).wait(20 * 60_000);
  assert.deepEqual(sim.alerts(), []);
  setTeam(false);
  sim.hook("claude", { ...stop("s", "Finished."), ...background("teammate") }).finish();
  assert.deepEqual(sim.sent().map(({ at }) => at - 20 * 60_000), [1000, 15_000, 300_000]);
});

Deno.test("a Notification with words and no type is shown, and one of a type that needs nobody is not", () => {
  using sim = simulator();
  sim.hook("claude", notification("auth_success")).hook(
    "claude",
    event("s", "Notification", { message: "Hello there" }),
  );
  assert.deepEqual(sim.finish().sent("banner").map(({ items }) => items[0].summary), ["Hello there"]);
});

Deno.test("Copilot's runs of Claude's hooks are silent, but a Claude Code that Copilot started is not", () => {
  using sim = simulator();
  Object.assign(sim.env, { COPILOT_CLI: "1", CLAUDE_CODE_SESSION_ID: "own" });
  sim.hook("claude", stop("copilot's")).hook("claude", stop("own")).finish();
  assert.deepEqual(sim.sent("banner").map(({ items }) => items[0].session), ["own"]);
});

Deno.test("the idle reminder of a turn that min_turn_seconds skipped is silent too", () => {
  for (const [length, expected] of [[5000, []], [40_000, [team("done")]]]) {
    using sim = simulator({ min_turn_seconds: 30 });
    sim.hook("claude", prompt("s")).wait(length).hook("claude", stop("s"));
    assert.deepEqual(sim.wait(60_000).hook("claude", notification("idle_prompt")).finish().alerts(), expected);
  }
});
