// Outages, budgets and restarts, as timelines on a fake clock.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readIfThere } from "../../lib/base/files.ts";
import { statePath } from "../../lib/base/state_names.ts";
import { event, prompt, ran, request, stop } from "../support/payloads.ts";
import { hookChannel, pushChannel, simulator } from "../support/simulator.ts";

const [MINUTE, HOUR] = [60_000, 3_600_000];
const SENT = { status: "sent", receipt: { id: "1" } };
const DOWN = { status: "failed", fault: "network", reason: "cannot reach it", retryAfter: 0 };
const times = (sim, channel = undefined) => sim.sent(channel).map(({ at }) => at);
const gaps = (list) => list.slice(1).map((at, index) => at - list[index]);
const types = (sim) => sim.history.map(({ type }) => type);

/** A phone that is unreachable until a time. */
function outage(until, settings = {}) {
  const sim = simulator({ channels: { phone: pushChannel(15, settings) } });
  sim.outcome = () => sim.now < until ? DOWN : SENT;
  return sim;
}

for (const minutes of [1, 3, 10, 90]) {
  Deno.test(`an approval arrives once after an outage of ${minutes} min`, () => {
    using sim = outage(minutes * MINUTE);
    const tries = times(sim.hook("codex", request("s")).wait((minutes + 10) * MINUTE));
    assert.equal(tries.filter((at) => at >= minutes * MINUTE).length, 1);
    assert.ok(Math.max(...gaps(tries.filter((at) => at <= 10 * MINUTE))) <= 30_000);
    assert.ok(Math.max(...gaps(tries)) <= 5 * MINUTE);
    assert.deepEqual(gaps(tries), gaps(tries).toSorted((a, b) => a - b));
    assert.deepEqual(types(sim), ["raised", "retrying", "note", "sent"]);
  });
}

Deno.test("a try that itself takes long does not lengthen the time between tries", () => {
  using sim = simulator({ channels: { phone: pushChannel(1) } });
  sim.outcome = () => ({ ...DOWN, takes: 10_000 });
  assert.equal(Math.max(...gaps(times(sim.hook("codex", request("s")).wait(9 * MINUTE)))), 30_000);
});

Deno.test("only what provably did not arrive is tried again, and only while the alert is open", () => {
  const tries = (outcome, settings = {}) => {
    using sim = simulator({ channels: { now: hookChannel(0, settings) } });
    sim.outcome = () => ({ status: "failed", reason: "No", fault: "network", ...outcome });
    return [times(sim.hook("codex", stop("s")).until(100_000).hook("codex", prompt("s")).finish()), types(sim)[1]];
  };
  assert.deepEqual(tries({}), [[0], "failed"]);
  assert.deepEqual(tries({ inDoubt: true }), [[0], "in_doubt"]);
  assert.deepEqual(tries({ retryAfter: 0 }), [[0, 3000, 6000, 12_000, 24_000, 48_000, 78_000], "retrying"]);
  assert.deepEqual(tries({ retryAfter: 0 }, { retry: false }), [[0], "failed"]);
});

Deno.test("nothing goes to a service sooner than it has asked, not even another alert", () => {
  using sim = simulator({ channels: { phone: pushChannel(1) } });
  sim.outcome = () => sim.now < MINUTE ? { ...DOWN, retryAfter: 20 * MINUTE } : SENT;
  sim.hook("codex", request("a")).wait(2 * MINUTE).hook("codex", request("b")).wait(HOUR);
  assert.deepEqual([...new Set(times(sim))], [1000, 20 * MINUTE + 1000]);
  assert.equal(types(sim).filter((type) => type === "sent").length, 2);
});

Deno.test("done is given up after an hour, and an error is not", () => {
  using sim = outage(2 * HOUR);
  sim.hook("claude", stop("a")).hook("claude", event("b", "StopFailure")).wait(3 * HOUR);
  assert.deepEqual(sim.sent().at(-1).items.map(({ kind }) => kind), ["failed"]);
  assert.deepEqual(sim.history.filter(({ type }) => type === "skipped").map(({ kind }) => kind), ["done"]);
});

Deno.test("a long outage ends in one digest of what still waits", () => {
  using sim = outage(20 * MINUTE);
  for (const session of ["a", "b", "c"]) sim.hook("codex", request(session)).wait(3 * MINUTE);
  sim.hook("codex", stop("d")).hook("codex", ran("b")).wait(HOUR);
  const arrived = sim.sent().filter(({ at }) => at >= 20 * MINUTE);
  assert.deepEqual(arrived.map(({ items }) => items.map(({ session }) => session)), [["a", "c", "d"]]);
});

Deno.test("a message that a service always fails on keeps no other from arriving", () => {
  using sim = simulator({ channels: { phone: pushChannel(1) } });
  sim.outcome = ({ message }) =>
    (message.items ?? [message.item]).some(({ session }) => session === "bad") ? DOWN : SENT;
  sim.hook("codex", request("bad")).wait(5 * MINUTE).hook("codex", request("good")).wait(MINUTE);
  assert.deepEqual(sim.history.filter(({ type }) => type === "sent").map(({ session }) => session), ["good"]);
});

Deno.test("the desktop says once that the phone has failed for 30 s, and again only after it has worked", () => {
  using brief = outage(30_000);
  assert.deepEqual(brief.hook("codex", request("s")).finish().troubles, []);

  using sim = outage(5 * MINUTE);
  sim.hook("codex", request("a")).wait(MINUTE).hook("codex", request("b")).finish();
  assert.deepEqual(sim.troubles.map(({ at }) => at), [45_000]);
  assert.match(sim.troubles[0].text, /phone is not getting through.*cannot reach it/);
  sim.outcome = () => ({ status: "failed", fault: "credential", reason: "Bad token" });
  sim.hook("codex", request("c")).wait(MINUTE).hook("codex", request("d")).finish();
  assert.deepEqual(sim.troubles.slice(1).map(({ text }) => text), ["phone failed: Bad token"]);
});

Deno.test("one session's dead proxy neither holds nor swallows another's alert", () => {
  using sim = simulator({ channels: { phone: pushChannel(1) } });
  sim.outcome = ({ message }) => JSON.stringify(message.place).includes("dead.test") ? DOWN : SENT;
  sim.env.HTTPS_PROXY = "http://dead.test:8080";
  sim.hook("codex", request("a")).wait(5 * MINUTE);
  delete sim.env.HTTPS_PROXY;
  sim.mutedUntil = sim.now + MINUTE;
  sim.hook("codex", request("b")).finish();
  assert.deepEqual(sim.history.filter(({ type }) => type === "sent").map(({ session }) => session), ["b"]);
});

Deno.test("quiet hours follow each session's own time zone", () => {
  const hour = (new Date(2027, 0, 4, 12).getUTCHours() + 9) % 24;
  using sim = simulator({
    channels: { now: hookChannel(1) },
    quiet_hours: `${(hour + 23) % 24}:00-${(hour + 2) % 24}:00`,
  });
  sim.env.TZ = "Asia/Seoul";
  sim.hook("codex", stop("asleep"));
  sim.env.TZ = "UTC";
  assert.deepEqual(sim.hook("codex", stop("awake")).finish().sent().map(({ items }) => items[0].session), ["awake"]);
});

Deno.test("an approval after five finished turns is on time on every channel", () => {
  using sim = simulator({ channels: { desktop: { delay: 3 }, phone: pushChannel(15) } });
  for (let turn = 0; turn < 9; turn++) sim.hook("claude", stop(`s${turn}`)).wait(1000);
  sim.hook("codex", request("r")).finish();
  assert.deepEqual(sim.sent().filter(({ items }) => items[0].kind === "approval").map(({ at }) => at), [
    12_000,
    24_000,
  ]);
});

Deno.test("an approval does not wait for a done whose send hangs", () => {
  using sim = simulator({ channels: { phone: pushChannel(1) } });
  sim.outcome = () => ({ ...SENT, takes: 20_000 });
  assert.deepEqual(times(sim.hook("codex", stop("a")).wait(2000).hook("codex", request("b")).finish()), [1000, 3000]);
});

Deno.test("the budgets together stay within a service's ceiling, and leave room for what is urgent", () => {
  const chat = { type: "dingtalk", webhook: "https://chat.test/?access_token=a", delay: 1, burst: 20 };
  using sim = simulator({ channels: { chat } });
  for (let turn = 0; turn < 30; turn++) sim.hook("claude", stop(`s${turn}`)).wait(500);
  for (let turn = 0; turn < 30; turn++) sim.hook("codex", request(`r${turn}`)).wait(500);
  const all = times(sim.finish());
  assert.equal(sim.sent().find(({ items }) => items[0].kind === "approval").at, 16_000);
  assert.equal(Math.max(...all.map((from) => all.filter((at) => at >= from && at < from + MINUTE).length)), 20);
  assert.equal(sim.sent().flatMap(({ items }) => items).length, 60);
});

Deno.test("the digest after a mute names everyone who still waits, and not only those that it held", () => {
  using sim = simulator({ channels: { now: hookChannel(1) } });
  sim.hook("codex", request("before")).hook("codex", request("answered")).wait(5000).mutedUntil = 10 * MINUTE;
  sim.hook("codex", request("during")).hook("codex", ran("answered")).wait(HOUR);
  assert.deepEqual(sim.sent().at(-1).items.map(({ session }) => session), ["during", "before"]);
});

Deno.test("what was pending or delivered before a reboot is forgotten, and a new alert is not", () => {
  using sim = simulator();
  sim.hook("codex", request("old")).wait(2000).kill();
  const spooled = sim.signal("codex", request("spooled"));
  sim.now += 14 * HOUR;
  sim.boot = { id: "second", startedAt: sim.now - MINUTE };
  sim.step([spooled]).hook("codex", stop("new")).finish();
  assert.deepEqual(sim.dispatched.map(({ items }) => items[0].session), ["old", "new", "new", "new"]);
  assert.equal(sim.history.find(({ type }) => type === "ended").reason, "the machine was restarted");
});

Deno.test("a clock that jumps forward within one boot loses nothing", () => {
  using sim = simulator();
  sim.hook("codex", request("s")).wait(2000).kill().now += HOUR;
  sim.boot.startedAt = sim.now - MINUTE;
  assert.equal(sim.step().finish().sent("team").length, 1);
});

Deno.test("the machine is kept awake until the last phone or chat delivery", () => {
  using sim = simulator({ channels: { phone: pushChannel(15), late: hookChannel(300) } });
  assert.equal(sim.hook("codex", stop("s")).wait(14_000).isKeptAwake, true);
  assert.equal(sim.wait(2000).isKeptAwake, false);
});

Deno.test("a worker that is killed halfway down a long line repeats nothing, and doubts only the send in flight", () => {
  using sim = simulator({ channels: { now: hookChannel(1) } });
  sim.outcome = () => ({ ...SENT, takes: 10 });
  sim.step(Array.from({ length: 40 }, (_, index) => sim.signal("claude", stop(`s${index}`))));
  assert.equal(sim.until(1205).kill().sent().length, 21);
  const sessions = sim.step().finish().sent().map(({ items }) => items[0].session);
  assert.deepEqual([sessions.length, new Set(sessions).size], [40, 40]);
  assert.equal(types(sim).filter((type) => type === "in_doubt").length, 1);
});

Deno.test("an answer cancels a delivery that stands in a long line", () => {
  using sim = simulator({ channels: { now: hookChannel(1) } });
  sim.outcome = () => ({ ...SENT, takes: 10 });
  for (let index = 0; index < 9; index++) sim.hook("claude", stop(`s${index}`));
  const [waiting] = new Set(Array.from({ length: 9 }, (_, index) => `s${index}`))
    .difference(new Set(sim.until(1025).sent().map(({ items }) => items[0].session)));
  assert.equal(sim.hook("claude", prompt(waiting)).finish().sent().length, 8);
});

Deno.test("tool calls may be skipped only while nothing is open and the tool notices are off", () => {
  using sim = simulator();
  const isQuiet = () => existsSync(statePath(sim.folder, "quiet"));
  sim.hook("codex", stop("s")).hook("codex", request("t")).finish();
  assert.equal(isQuiet(), false);
  sim.hook("codex", prompt("s")).wait(1000);
  assert.equal(isQuiet(), false);
  sim.hook("codex", ran("t")).wait(1000);
  assert.equal(isQuiet(), true);
  sim.configure({ events: { tool_done: {} } });
  sim.step();
  assert.equal(isQuiet(), false);
});

Deno.test("a request that was dismissed still needs its tool calls, and a worker that may be killed is named", () => {
  using sim = simulator();
  const quiet = () => readIfThere(statePath(sim.folder, "quiet"));
  sim.hook("codex", request("s")).wait(5000).input = { at: 5000, key: true };
  assert.equal(sim.wait(5000).history.find(({ type }) => type === "ended").id, sim.sent()[0].message.id);
  assert.equal(quiet(), undefined);
  sim.step([sim.signal("codex", ran("s"))]);
  assert.equal(quiet(), `${Deno.pid}\n`);
  sim.wait(1000);
  assert.equal(quiet(), "\n");
});

Deno.test("the desktop reports no failure of a message that is no longer wanted, or is being held", () => {
  using answered = simulator({ channels: { phone: pushChannel(1) } });
  answered.outcome = () => ({ ...DOWN, takes: 5000 });
  assert.deepEqual(answered.hook("codex", request("s")).wait(2000).hook("codex", ran("s")).finish().troubles, []);

  using muted = outage(HOUR);
  muted.hook("codex", request("s")).wait(16_000).mutedUntil = HOUR;
  assert.deepEqual(muted.finish().troubles, []);
});

Deno.test("a done that failed before the machine slept for hours is not sent afterwards", () => {
  using sim = outage(MINUTE);
  sim.hook("codex", stop("s")).wait(16_000).now += 3 * HOUR;
  assert.deepEqual(times(sim.step().finish()), [15_000]);
});

Deno.test("a banner that stays up keeps the worker only while its session lasts", () => {
  using sim = simulator();
  sim.isBannerUp = true;
  assert.equal(sim.hook("claude", stop("s")).finish().isWorkerRunning, true);
  assert.equal(sim.hook("claude", event("s", "SessionEnd")).wait(MINUTE).isWorkerRunning, false);
});
