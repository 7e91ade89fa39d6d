import assert from "node:assert/strict";
import { sidecarReader } from "../../lib/agents/reasonix/sidecar.ts";
import { event, prompt } from "../support/payloads.ts";
import { simulator } from "../support/simulator.ts";
import { assertCoversAll, banner, play, team, trace } from "../support/traces.ts";

// No signal: `exit` looks like a closed terminal or the end of `reasonix run`, so the last done survives it.
const DONE = team("done");

// What the person needed, from what they saw and did. Each was recorded in both payload formats.
const HOOKS = {
  "approval-interrupted": [banner("approval")],
  "approve-default-mode": [banner("approval"), DONE],
  "approve-outside-workspace": [banner("approval"), DONE],
  "approve-read-only-mode": [banner("approval"), DONE],
  "approve-two": [banner("approval"), banner("approval"), DONE],
  // No signal: a question, without the sidecar.
  "ask": [DONE],
  "ask-dismissed": [],
  "compact-new-clear": [...Array(5).fill(banner("done")), DONE],
  "deny-default-mode": [banner("approval"), DONE],
  "deny-read-only-mode": [banner("approval"), DONE],
  "interrupt": [],
  "model-error": [team("failed")],
  "no-tool-hooks": [banner("done"), banner("approval"), DONE],
  "plan-approval": [banner("approval"), DONE],
  "queued-prompt": [DONE],
  "run-ask": [DONE],
  "run-needs-approval": [DONE],
  "run-text": [DONE],
  "subagent-hang": [],
  "subagent-readonly": [DONE],
  "subagent-stop": [DONE],
  "tool-failure": [DONE],
};
const EXPECTED = {
  ...Object.fromEntries(Object.entries(HOOKS).map(([name, alerts]) => [`${name}.claude`, alerts])),
  ...Object.fromEntries(Object.entries(HOOKS).map(([name, alerts]) => [`${name}.native`, alerts])),
  "sidecar-approve": [banner("approval"), DONE],
  "sidecar-ask": [banner("question"), DONE],
  "sidecar-ask-esc": [banner("question")],
  "sidecar-deny": [banner("approval"), DONE],
  "sidecar-subagent": [DONE],
};

function replay(sim, name) {
  const sidecar = sidecarReader();
  const timeline = trace("reasonix", name).map(({ at_ms, event, payload }) => [at_ms, () => {
    if (event.startsWith("extension/")) sim.hook("reasonix", { method: event, params: payload }, sidecar);
    else sim.hook("reasonix", payload);
  }]);
  return play(sim, timeline);
}

Deno.test("every Reasonix trace has its expected alerts", () => assertCoversAll("reasonix", Object.keys(EXPECTED)));

for (const [name, expected] of Object.entries(EXPECTED)) {
  Deno.test(`reasonix ${name}`, () => {
    using sim = simulator({ rate_limit: 0 });
    assert.deepEqual(replay(sim, name).alerts(), expected);
  });
}

Deno.test("the sidecar's question has the hooks' session and its own words", () => {
  using sim = simulator();
  const [question, done] = replay(sim, "sidecar-ask").sent().map(({ items }) => items[0]);
  assert.equal(question.session, done.session);
  assert.partialDeepStrictEqual(question, { summary: "Which database should I use?", questions: 2 });
});

Deno.test("the sidecar ends an approval when it is given, not when the command ends", () => {
  using sim = simulator();
  assert.equal(replay(sim, "sidecar-approve").dispatched.find(({ withdraw }) => withdraw).at, 2851);
});

Deno.test("an answer that overtakes the Notification hook ends that approval, and not the next", () => {
  using sim = simulator();
  const sidecar = sidecarReader();
  const seen = (kind) =>
    sim.wait(10).hook("reasonix", { method: "extension/event", params: { payload: { kind } } }, sidecar);
  const notify = (message) =>
    sim.wait(10).hook("reasonix", event("s", "Notification", { notification_type: "permission_prompt", message }));
  sim.hook("reasonix", prompt("s"));
  seen("approval_request");
  seen("prompt_answered");
  notify("approval needed: bash first").wait(1500);
  assert.deepEqual(sim.alerts(), []);
  seen("approval_request");
  assert.deepEqual(notify("approval needed: bash second").finish().alerts(), [team("approval")]);
});

Deno.test("the raw command and the file's contents in a Notification are never stored", () => {
  for (const [name, raw] of [["approve-default-mode.claude", "slept"], ["approve-outside-workspace.native", "note"]]) {
    using sim = simulator();
    const { payload } = trace("reasonix", name).find(({ event }) => event === "Notification");
    assert.ok(payload.message.includes(raw));
    assert.ok(!JSON.stringify(sim.signal("reasonix", payload)).includes(raw));
  }
});
