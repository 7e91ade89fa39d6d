// The rules that hold for every agent, as timelines on a fake clock.
import assert from "node:assert/strict";
import { NOTICE_KINDS } from "../../lib/model/kinds.ts";
import { event, prompt, ran, request, stop } from "../support/payloads.ts";
import { hookChannel, pushChannel as push, simulator, START } from "../support/simulator.ts";
import { banner, team } from "../support/traces.ts";

const HOUR = 3_600_000;
const isNotice = ({ kind }) => NOTICE_KINDS.includes(kind);
const times = (sim, channel = undefined) => sim.sent(channel).map(({ at }) => at);
const sizes = (sim) => sim.sent().map(({ items }) => items.length);
const reasons = (sim, type) => sim.history.filter((entry) => entry.type === type).map(({ reason }) => reason);
const question = (session, text) =>
  event(session, "PermissionRequest", {
    tool_name: "AskUserQuestion",
    tool_input: { questions: [{ question: text }] },
  });

Deno.test("an alert climbs the tiers on time, and the same session id in another agent does not end it", () => {
  using sim = simulator();
  sim.hook("codex", stop("s")).wait(10).hook("claude", prompt("s")).hook("codex", prompt("other"));
  assert.deepEqual(times(sim.finish()), [1000, 15_000, 300_000]);
});

Deno.test("an approval waits half a second even on a channel with no delay, and done does not", () => {
  using sim = simulator({ channels: { now: hookChannel(0) } });
  assert.deepEqual(times(sim.hook("codex", request("a")).hook("codex", stop("b")).finish()), [0, 500]);
});

Deno.test("an answer cancels the later tiers, takes back the earlier ones, and says why", () => {
  using sim = simulator();
  sim.hook("codex", request("s")).wait(4000).hook("codex", ran("s")).finish();
  assert.deepEqual(sim.dispatched.map(({ channel, withdraw }) => [channel, withdraw?.cause]), [
    ["banner", undefined],
    ["banner", "answered"],
  ]);
  assert.deepEqual(reasons(sim, "cancelled"), ["you decided after 4 s", "you decided after 4 s"]);
});

Deno.test('"withdraw": false leaves the message', () => {
  using sim = simulator({ channels: { keep: hookChannel(1, { withdraw: false }) } });
  assert.equal(sim.hook("codex", stop("s")).wait(4000).hook("codex", prompt("s")).finish().dispatched.length, 1);
});

Deno.test("the same command, asked for again a second after its answer, alerts", () => {
  using sim = simulator();
  sim.hook("codex", request("s")).wait(100).hook("codex", ran("s")).wait(1000).hook("codex", request("s"));
  assert.deepEqual(times(sim.finish()), [2100, 16_100, 301_100]);
});

Deno.test("late tiers say when it was asked only where the answer cannot be known", () => {
  using sim = simulator();
  sim.status("waiting");
  sim.hook("codex", request("s")).hook("claude", request("s")).finish();
  const ages = (agent) => sim.sent().filter(({ items }) => items[0].agent === agent).map(({ items }) => items[0].age);
  assert.deepEqual(ages("codex"), [undefined, 15_000, 300_000]);
  assert.deepEqual(ages("claude"), [undefined, undefined, undefined]);
});

Deno.test("the rate limit postpones and never drops, counts only what arrived, and spares questions", () => {
  using sim = simulator({ channels: { now: hookChannel(1) } });
  sim.hook("claude", request("s", "a")).wait(2000).hook("claude", request("s", "b"));
  sim.hook("claude", question("s", "One?")).hook("claude", question("s", "Two?"));
  assert.deepEqual(times(sim.finish()), [1000, 3000, 3000, 11_000]);

  using failing = simulator({ channels: { now: hookChannel(1) } });
  failing.outcome = () => ({ status: "failed", reason: "500", fault: "refused" });
  failing.hook("claude", request("s", "a")).wait(2000).hook("claude", request("s", "b"));
  assert.deepEqual(times(failing.finish()), [1000, 3000]);
});

Deno.test("20 scripted runs in a minute are a few messages and a digest", () => {
  using sim = simulator({ channels: { phone: push(15) } });
  for (let run = 0; run < 20; run++) sim.hook("claude", stop(`run${run}`)).wait(3000);
  assert.deepEqual(sizes(sim.finish()), [1, 1, 1, 1, 1, 15]);
});

Deno.test("50 sessions that stop at once are each delivered or named, but for the answered one", () => {
  using sim = simulator({ channels: { phone: push(15) } });
  for (let session = 0; session < 50; session++) sim.hook("claude", stop(`s${session}`)).wait(20);
  sim.hook("claude", prompt("s7")).finish();
  const named = sim.sent().flatMap(({ items }) => items.map(({ session }) => session));
  assert.deepEqual(sizes(sim), [1, 1, 1, 1, 45]);
  assert.equal(new Set(named).size, 49);
  assert.ok(!named.includes("s7") && times(sim).at(-1) < 20_000);
});

Deno.test("a digest is taken back once, when the last of its alerts ends", () => {
  using sim = simulator({ channels: { phone: push(1, { burst: 1 }) } });
  sim.hook("claude", stop("a")).hook("claude", stop("b")).wait(5000).hook("claude", prompt("a"));
  assert.equal(sim.dispatched.length, 1);
  sim.hook("claude", prompt("b"));
  assert.deepEqual(sim.dispatched.map(({ message }) => message.id), Array(2).fill(sim.dispatched[0].message.id));
});

Deno.test("after 8 hours of sleep and 10 s without a network, what still waits is one digest", () => {
  using sim = simulator({ channels: { phone: push(15) } });
  for (let session = 0; session < 5; session++) sim.hook("codex", request(`s${session}`)).wait(100);
  sim.now += 8 * HOUR;
  const online = sim.now + 10_000;
  sim.outcome = () => sim.now < online ? { status: "failed", retryAfter: 0, reason: "DNS" } : { status: "sent" };
  sim.step().finish();
  assert.deepEqual(sim.sent().filter(({ at }) => at >= online).map(({ items }) => items.length), [5]);
});

Deno.test("a mute holds deliveries, and ends in one digest of what still waits", () => {
  using sim = simulator({ channels: { now: hookChannel(1) } });
  sim.mutedUntil = HOUR;
  for (const session of ["a", "b", "c"]) sim.hook("codex", stop(session)).wait(60_000);
  sim.hook("codex", prompt("b")).mutedUntil = sim.now;
  sim.step().wait(10).hook("codex", stop("d")).hook("codex", stop("e")).finish();
  assert.deepEqual(sizes(sim), [2, 1, 1]);
  assert.deepEqual(reasons(sim, "postponed"), ["muted", "muted", "muted"]);
});

Deno.test("quiet hours hold deliveries until they end, also across midnight", () => {
  for (const [quiet_hours, expected] of [["11:00-12:30", HOUR / 2], ["23:00-07:00", 1000], ["20:00-12:10", HOUR / 6]]) {
    using sim = simulator({ channels: { now: hookChannel(1) }, quiet_hours });
    assert.deepEqual(times(sim.hook("codex", stop("s")).wait(HOUR)), [expected]);
  }
});

Deno.test("off voids what is queued, and nothing of it comes back with on", () => {
  using sim = simulator();
  sim.hook("codex", stop("queued")).wait(2000).on = false;
  sim.step().hook("codex", stop("while off")).on = true;
  assert.deepEqual(sim.finish().alerts(), [banner("done")]);
});

Deno.test("an idle reminder does not bring back an alert that was cleared", () => {
  using sim = simulator();
  sim.hook("claude", stop("s")).wait(2000).step([{ agent: "*", session: "*", at: START + 2000, proofs: ["cleared"] }]);
  sim.wait(58_000).hook("claude", event("s", "Notification", { notification_type: "idle_prompt" }));
  assert.deepEqual(sim.finish().alerts(), [banner("done")]);
});

Deno.test("min_turn_seconds skips done for a short turn only", () => {
  using sim = simulator({ min_turn_seconds: 30 });
  sim.hook("codex", prompt("short")).hook("codex", prompt("long")).wait(29_000).hook("codex", stop("short"));
  sim.wait(100_000).hook("codex", stop("long")).finish();
  assert.deepEqual(sim.sent("banner").map(({ items }) => items[0].session), ["long"]);
});

Deno.test("a task's marker outlasts a Stop that is replaced", () => {
  using sim = simulator({ completion: "task" });
  sim.task = "Migrate";
  sim.hook("claude", stop("s", "First.")).wait(500).hook("claude", stop("s", "Last.")).finish();
  assert.deepEqual(sim.sent().map(({ items }) => items[0].summary), ["Migrate", "Migrate", "Migrate"]);
});

Deno.test("a key cancels, unless the agent provably still waits; what may be a focus report only restarts", () => {
  const after = (agent, key) => {
    using sim = simulator();
    sim.status("waiting");
    sim.hook(agent, request("s")).wait(10_000).input = { at: 10_000, key };
    return times(sim.finish());
  };
  assert.deepEqual(after("codex", true), [1000]);
  assert.deepEqual(after("claude", true), [1000, 25_000, 310_000]);
  assert.deepEqual(after("codex", false), [1000, 25_000, 310_000]);
});

Deno.test('"when": "away" holds until the machine is idle, and unknown presence holds nothing', () => {
  using sim = simulator({ channels: { phone: hookChannel(15, { when: "away" }) } });
  sim.idle = 5000;
  assert.deepEqual(times(sim.hook("codex", stop("s")).wait(100_000)), []);
  sim.idle = 120_000;
  assert.equal(sim.wait(1000).sent().length, 1);
  sim.idle = undefined;
  assert.equal(sim.hook("codex", stop("t")).wait(15_000).sent().length, 2);
});

Deno.test("a clock that is set back delays no alert, and an answer after it still cancels", () => {
  using sim = simulator();
  sim.hook("codex", stop("kept")).hook("codex", stop("answered")).wait(5000).step().now -= HOUR;
  sim.step().wait(1000).hook("codex", prompt("answered")).finish();
  assert.deepEqual(times(sim, "phone"), [15_000 - HOUR]);
});

Deno.test("a channel that is added later gets waiting alerts, but none whose deliveries were over", () => {
  using sim = simulator({ channels: { old: hookChannel(10) } });
  sim.hook("codex", stop("over")).wait(20_000).hook("codex", stop("waiting"));
  sim.configure({ channels: { old: hookChannel(10), added: hookChannel(1) } });
  assert.deepEqual(sim.step().finish().sent("added").map(({ items }) => items[0].session), ["waiting"]);
});

Deno.test("every notice is off by default, goes out at once when on, and cancels nothing", () => {
  const mcp = { tool_name: "mcp__db__query", tool_use_id: "1" };
  const subagent = { agent_id: "a", agent_type: "Explore" };
  const payloads = [
    event("n", "SessionStart"),
    event("n", "SessionEnd"),
    prompt("n"),
    event("n", "Interrupt"),
    event("s", "PostCompact"),
    event("s", "SubagentStart", subagent),
    event("s", "SubagentStop", subagent),
    event("s", "PreToolUse", { ...mcp, ...subagent }),
    event("s", "PostToolUse", { ...mcp, ...subagent }),
    ran("s", "not an MCP tool"),
  ];
  const events = Object.fromEntries(NOTICE_KINDS.map((kind) => [kind, { enabled: true }]));
  for (const agent of ["claude", "codex"]) {
    using off = simulator();
    off.hook(agent, stop("first"));
    assert.deepEqual(payloads.flatMap((payload) => off.signal(agent, payload).raises ?? []).filter(isNotice), []);

    using sim = simulator({ channels: { team: hookChannel(300) }, events });
    sim.hook(agent, request("s"));
    for (const payload of payloads) sim.wait(10).hook(agent, payload).hook(agent, payload);
    assert.deepEqual(sim.alerts(), NOTICE_KINDS.map((kind) => `${kind}: team`));
    assert.equal(sim.finish().alerts().at(-1), "approval: team");
  }
});

Deno.test("a flood of notices neither passes the burst limit nor holds up an alert", () => {
  using sim = simulator({ channels: { phone: push(1) }, events: { tool_done: { enabled: true, match: "Bash" } } });
  for (let call = 0; call < 20; call++) sim.wait(10).hook("codex", { ...ran("s"), tool_use_id: `${call}` });
  sim.hook("codex", stop("s")).finish();
  assert.deepEqual(times(sim), [10, 20, 30, 40, 50, 1200]);
});

Deno.test("the state forgets what is over, however busy a session is", () => {
  using sim = simulator();
  sim.hook("claude", request("s"));
  for (let call = 0; call < 300; call++) sim.wait(2000).hook("claude", { ...ran("s", `${call}`), agent_id: "a" });
  assert.deepEqual(sim.alerts(), [team("approval")]);
  assert.ok(Object.values(sim.state.sessions)[0].proofs.length <= 31);
  sim.wait(25 * HOUR).step().wait(HOUR).step().wait(1000);
  assert.deepEqual(sim.state.sessions, {});
  assert.equal(sim.dispatched.length, 3);
});

Deno.test("one signal from the future changes no other session's times", () => {
  using sim = simulator();
  sim.hook("codex", stop("s")).wait(2000).step([{
    agent: "dsh",
    session: "d",
    at: START + 99 * HOUR,
    proofs: ["work"],
  }]);
  assert.deepEqual(times(sim.finish()), [1000, 15_000, 300_000]);
});

Deno.test("an alert has the name that the session was given earlier", () => {
  using sim = simulator();
  sim.hook("claude", { ...prompt("s"), session_title: "Fix payroll" }).wait(10).hook("claude", stop("s"));
  assert.equal(sim.finish().sent()[0].items[0].name, "Fix payroll");
});

Deno.test("of two hooks that start almost together, the one that was forked later is the later", () => {
  for (
    const [cancelAt, cancelSerial, expected] of [[-30, 120, []], [30, 80, [team("done")]], [-900, 120, [team("done")]]]
  ) {
    using sim = simulator();
    const cancel = { ...sim.signal("codex", prompt("s")), at: START + cancelAt, serial: cancelSerial };
    sim.step([{ ...sim.signal("codex", stop("s")), serial: 100 }, cancel]);
    assert.deepEqual(sim.finish().alerts(), expected);
  }
});

Deno.test("the agent's evidence is asked again just before each send", () => {
  using sim = simulator({ channels: { phone: hookChannel(15.2) } });
  sim.status("waiting");
  sim.hook("claude", request("s")).until(15_150).status("busy");
  assert.deepEqual(times(sim.finish()), []);
});

Deno.test("one configuration's quiet hours do not lift another's rate limit", () => {
  using sim = simulator({ channels: { now: hookChannel(1) } });
  const file = sim.write(
    "quiet.json",
    JSON.stringify({ channels: { now: hookChannel(1) }, quiet_hours: "11:00-13:00" }),
  );
  const held = sim.signal("claude", stop("quiet"));
  sim.step([{ ...held, origin: { ...held.origin, config: { folder: sim.folder, file } } }]);
  sim.hook("claude", request("s", "a")).wait(2000).hook("claude", request("s", "b"));
  assert.deepEqual(times(sim.finish()), [1000, 11_000]);
});
