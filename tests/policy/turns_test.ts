// Running turns and the turns of a schedule, as timelines on a fake clock. The agents' processes are real ones.
import assert from "node:assert/strict";
import { hasEnded } from "../../lib/policy/turns.ts";
import { blindSpots } from "../../lib/worker/turns/blind_spots.ts";
import { appendRecord } from "../agents/codex_replay.ts";
import { event, prompt, ran, request, stop } from "../support/payloads.ts";
import { simulator, START } from "../support/simulator.ts";
import { banner, team } from "../support/traces.ts";

/** A process that stands for an agent, a window or a shell. Use with `await using`. */
function someProcess() {
  const program = Deno.build.os === "windows" ? "findstr" : "grep";
  const child = new Deno.Command(program, { args: ["x"], stdin: "piped", stdout: "null" }).spawn();
  let ended;
  const end = () => ended ??= child.stdin.close().then(() => child.status);
  return { pid: child.pid, end, [Symbol.asyncDispose]: end };
}

/** Begins a turn of the process `agent`, on a terminal whose first process is `shell`. */
function begin(sim, agent, shell, name = "claude", payload = prompt("s")) {
  Object.assign(sim.env, { CLAUDE_PID: String(agent.pid), BECKON_AGENT_PID: String(agent.pid) });
  sim.pid = agent.pid;
  const signal = sim.signal(name, payload);
  Object.assign(signal.origin.place, { tty: "/dev/pts/999", leader: shell.pid });
  return sim.step([signal]);
}

Deno.test("an agent that dies in a turn gives one failure, even if the worker was killed meanwhile", async () => {
  for (const isWorkerKilled of [false, true]) {
    using sim = simulator();
    await using agent = someProcess();
    begin(sim, agent, Deno).wait(60_000);
    assert.ok(sim.isWorkerRunning);
    if (isWorkerKilled) sim.kill();
    await agent.end();
    assert.deepEqual(sim.step().finish().step().finish().alerts(), [team("failed")]);
    assert.equal(sim.sent()[0].items[0].failure, "died");
    assert.ok(!sim.isWorkerRunning);
  }
});

Deno.test("an agent's end is no death after its turn, an interrupt or its session's end", async () => {
  for (const last of [stop("s"), event("s", "Interrupt"), event("s", "SessionEnd")]) {
    using sim = simulator();
    await using agent = someProcess();
    begin(sim, agent, Deno).wait(5000).hook("claude", last);
    await agent.end();
    assert.deepEqual(sim.finish().alerts(), last.hook_event_name === "Stop" ? [team("done")] : []);
    assert.ok(!sim.isWorkerRunning);
  }
});

Deno.test("a Stop that arrives after its agent was found gone shows that it did not die", async () => {
  using sim = simulator();
  await using agent = someProcess();
  const late = begin(sim, agent, Deno).wait(5000).signal("claude", stop("s"));
  await agent.end();
  assert.deepEqual(sim.wait(2000).step([late]).finish().sent("team").map(({ items }) => items[0].kind), ["done"]);
});

Deno.test("an agent that has lived for over a day is not taken for gone, and its end closes its session", async () => {
  using sim = simulator();
  await using agent = someProcess();
  for (let count = 0; count < 2; count++) {
    begin(sim, agent, Deno).wait(2000).hook("claude", event("s", "Interrupt")).wait(12 * 3_600_000 - 60_000);
  }
  begin(sim, agent, Deno).wait(200_000).hook("claude", stop("s")).wait(2000);
  await agent.end();
  assert.deepEqual(sim.finish().alerts(), [team("done")]);
  assert.ok(hasEnded(Object.values(sim.state.sessions)[0]));
});

Deno.test("an agent that goes with its terminal ends its request, and is no failure", async () => {
  using sim = simulator();
  await using agent = someProcess();
  await using shell = someProcess();
  begin(sim, agent, shell).wait(5000).hook("claude", request("s")).wait(2000);
  await Promise.all([agent.end(), shell.end()]);
  assert.deepEqual(sim.finish().alerts(), [banner("approval")]);
  assert.ok(!sim.isWorkerRunning);
});

Deno.test("a process that was never seen to outlive its hook proves nothing by going", async () => {
  using sim = simulator();
  await using wrapper = someProcess();
  begin(sim, wrapper, Deno).wait(100);
  await wrapper.end();
  assert.deepEqual(sim.wait(5000).hook("claude", request("s")).finish().alerts(), [team("approval")]);
  assert.ok(!sim.isWorkerRunning);
});

Deno.test("a window's exit ends an earlier done if its terminal lives on, and never a request", async () => {
  const cases = [[stop("s"), true, banner("done")], [stop("s"), false, team("done")], [
    request("s"),
    true,
    team("approval"),
  ]];
  for (const [payload, terminalLives, expected] of cases) {
    using sim = simulator();
    await using shown = someProcess();
    await using shell = someProcess();
    const { origin } = begin(sim, Deno, {}, "codex").signal("codex", stop("s"));
    const place = { pid: shown.pid, tty: "/dev/pts/998", leader: shell.pid, env: {} };
    sim.step([{ agent: "codex", session: "s", at: START, isWindow: true, origin: { ...origin, place } }]);
    sim.wait(1000).hook("codex", payload).wait(3000);
    await Promise.all([shown.end(), terminalLives || shell.end()]);
    assert.deepEqual(sim.finish().alerts(), [expected]);
    assert.equal(sim.sent()[0].message.place.pid, shown.pid);
  }
});

Deno.test("every watch ends: on off, on an idle status, and after an hour if the process is unknown", () => {
  const transcript = (sim) => appendRecord(sim, "r.jsonl", { payload: { type: "task_started", turn_id: "t" } });
  const ways = [
    [(sim) => begin(sim, Deno, {}), (sim) => sim.on = false],
    [(sim) => begin(sim, Deno, {}), (sim) => sim.status("idle")],
    [(sim) => sim.hook("codex", { ...prompt("s"), transcript_path: transcript(sim) }), (sim) => sim.wait(3_600_000)],
  ];
  for (const [start, end] of ways) {
    using sim = simulator();
    assert.ok(start(sim).wait(20_000).isWorkerRunning);
    end(sim);
    assert.ok(!sim.wait(6000).isWorkerRunning);
    assert.deepEqual(sim.alerts(), []);
  }
});

Deno.test("doctor's findings name what cannot be seen of a running session, and leave out one that has gone", async () => {
  using sim = simulator();
  await using agent = someProcess();
  begin(sim, agent, Deno).wait(2000);
  const findings = () => blindSpots(sim.state, START + sim.now).map(({ text }) => text);
  assert.match(findings().join(), /^Claude Code in shop: Beckon cannot see .*status file/);
  sim.status("busy");
  Deno.renameSync(`${sim.folder}/sessions/${Deno.pid}.json`, `${sim.folder}/sessions/${agent.pid}.json`);
  assert.doesNotMatch(findings().join(), /status file/);
  await agent.end();
  assert.deepEqual(findings(), []);
});

const LOOP = { session_crons: [{ prompt: "check the deploy" }] };
const idle = event("s", "Notification", { notification_type: "idle_prompt" });
const tick = (sim) => sim.hook("claude", prompt("s", "check the deploy")).wait(3000).hook("claude", ran("s"));

Deno.test("ticks are silent, idle reminders included, and leave the first turn's alert to reach every tier", () => {
  for (const length of [1000, 90_000]) {
    using sim = simulator();
    sim.hook("claude", prompt("s", "/loop")).wait(1000).hook("claude", { ...stop("s", "Scheduled."), ...LOOP });
    for (let count = 0; count < 6; count++) {
      tick(sim.wait(5000)).wait(length).hook("claude", ran("s"));
      sim.wait(100).hook("claude", { ...stop("s", `Tick ${count}.`), ...LOOP }).wait(60_000).hook("claude", idle);
    }
    assert.deepEqual(sim.finish().alerts(), [team("done")]);
    assert.deepEqual(sim.sent().map(({ at, items }) => [at, items[0].summary]).at(-1), [301_000, "Scheduled."]);
  }
});

Deno.test("a tick that asks, fails or is the schedule's last is announced", () => {
  const ends = { approval: request("s"), failed: event("s", "StopFailure"), done: stop("s", "Deployed.") };
  for (const [kind, payload] of Object.entries(ends)) {
    using sim = simulator();
    sim.hook("claude", { ...stop("s"), ...LOOP }).finish();
    assert.deepEqual(tick(sim).wait(100).hook("claude", payload).finish().alerts(), [team("done"), team(kind)]);
  }
});

Deno.test("while a schedule goes on, a typed turn and the end of background work are announced", () => {
  for (const words of ["Fix the build", "<task-notification>…"]) {
    using sim = simulator();
    sim.hook("claude", { ...stop("s"), ...LOOP }).finish();
    tick(sim).wait(100).hook("claude", { ...stop("s", "Tick."), ...LOOP }).wait(5000);
    sim.hook("claude", prompt("s", words)).wait(5000).hook("claude", { ...stop("s", "Fixed."), ...LOOP });
    assert.deepEqual(sim.finish().alerts(), [team("done"), team("done")]);
  }
});

Deno.test("a typed prompt that schedules its own words is announced", () => {
  using sim = simulator();
  assert.deepEqual(tick(sim).wait(100).hook("claude", { ...stop("s"), ...LOOP }).finish().alerts(), [team("done")]);
});
