// What happens while the person watches a session, and which projects reach which channel.
import assert from "node:assert/strict";
import { event, request, stop } from "../support/payloads.ts";
import { hookChannel, pushChannel, simulator } from "../support/simulator.ts";

const CHANNELS = { desktop: {}, phone: pushChannel(15), program: hookChannel(1) };
const sent = (sim) => Object.fromEntries(sim.sent().map(({ channel, at }) => [channel, Math.round(at / 1000)]));
const reasons = (sim, type) => sim.history.filter((entry) => entry.type === type).map(({ reason }) => reason);

/** A person who keeps working in front of the pane, until told otherwise. */
function watched(payload, settings = {}) {
  const sim = simulator({ channels: CHANNELS, ...settings });
  sim.attention = () => ({ front: "yes", activeAt: sim.now });
  return sim.hook("codex", payload);
}

Deno.test("while the person watches, only a program is told, and the history says why", () => {
  using sim = watched(request("s"));
  assert.deepEqual(sent(sim.finish()), { program: 1 });
  assert.deepEqual(reasons(sim, "postponed"), Array(2).fill("you are watching the session"));
});

Deno.test("a banner with no delay is held too", () => {
  using sim = watched(stop("s"), { channels: { desktop: { delay: 0 } } });
  assert.deepEqual(sent(sim.finish()), {});
});

Deno.test('"watching": 0 holds nothing', () => {
  using sim = watched(request("s"), { watching: 0 });
  assert.deepEqual(sent(sim.finish()), { program: 1, desktop: 3, phone: 15 });
});

for (const [kind, payload] of [["a request", request("s")], ["done", stop("s")]]) {
  Deno.test(`${kind} in front of an empty chair reaches the phone within a minute of the last input`, () => {
    using sim = watched(payload);
    sim.wait(10_000).attention = { front: "yes", activeAt: 10_000 };
    const { desktop, phone } = sent(sim.finish());
    assert.ok(desktop >= 56 && desktop <= 58 && phone >= 68 && phone <= 70, `at ${desktop} and ${phone} s`);
  });
}

Deno.test("a request that is looked at and left goes out, with its delays from that moment", () => {
  using sim = watched(request("s"));
  sim.wait(20_000).attention = () => ({ front: "no", activeAt: sim.now });
  assert.deepEqual(sent(sim.finish()), { program: 1, desktop: 23, phone: 35 });
});

Deno.test("the end of a turn is over once the person has read it and moved on", () => {
  for (const payload of [stop("s"), event("s", "StopFailure")]) {
    using sim = simulator({ channels: CHANNELS });
    sim.attention = () => ({ front: sim.now < 5000 ? "yes" : "no", activeAt: sim.now });
    assert.deepEqual(sent(sim.hook("claude", payload).finish()), { program: 1 });
    assert.match(reasons(sim, "ended")[0], /you read it and moved on/);
  }
});

Deno.test("a glance, a screen lock, and a window that a program puts in front do not end it", () => {
  const cases = [
    [1200, (sim) => ({ front: "no", activeAt: sim.now })],
    [9000, (sim) => ({ front: "no", activeAt: sim.now, locked: true })],
    [9000, () => ({ front: "no", activeAt: 3000 })],
  ];
  for (const [watchedFor, afterwards] of cases) {
    using sim = watched(stop("s"));
    sim.wait(watchedFor).attention = () => afterwards(sim);
    assert.ok("phone" in sent(sim.finish()));
  }
});

Deno.test("a key ends it only once it has been in front for two seconds, and a focus report never does", () => {
  for (const [at, key, reachesPhone] of [[900, true, true], [4000, true, false], [4000, false, true]]) {
    using sim = watched(stop("s"));
    sim.wait(at).input = { at, key };
    sim.attention = { front: "yes", activeAt: at };
    assert.equal("phone" in sent(sim.finish()), reachesPhone, `${at} ${key}`);
  }
});

Deno.test("a message is taken back when the person reads the result later, and the worker then leaves", () => {
  using sim = simulator({ channels: CHANNELS });
  sim.pid = Deno.pid;
  sim.attention = { front: "no", activeAt: 0 };
  sim.hook("codex", stop("s")).finish();
  sim.attention = () => ({ front: sim.now < 610_000 ? "yes" : "no", activeAt: sim.now });
  const takenBack = sim.wait(20_000).dispatched.filter(({ withdraw }) => withdraw);
  assert.deepEqual(takenBack.map(({ withdraw }) => withdraw.cause), ["read", "read", "read"]);
  assert.equal(sim.isWorkerRunning, false);
});

Deno.test("the worker does not stay for an unread result whose agent has gone, or whose reading it cannot see", () => {
  for (const [pid, front] of [[2 ** 22 + 1, "no"], [Deno.pid, "unknown"]]) {
    using sim = simulator({ channels: CHANNELS });
    Object.assign(sim, { pid, attention: { front, activeAt: 0 } });
    assert.equal(sim.hook("codex", stop("s")).finish().isWorkerRunning, false);
  }
});

Deno.test("where the window cannot be told, the banner is on time and the phone waits for 45 s without input", () => {
  using sim = simulator({ channels: CHANNELS });
  sim.attention = { front: "unknown", activeAt: -5000 };
  assert.deepEqual(sent(sim.hook("codex", stop("s")).finish()), { program: 1, desktop: 3, phone: 40 });
  assert.deepEqual(reasons(sim, "postponed"), ["you have just used the agent's terminal"]);

  for (const elsewhere of [{ front: "no" }, { locked: true }]) {
    using away = simulator({ channels: CHANNELS });
    away.attention = { activeAt: -5000, ...elsewhere };
    assert.equal(sent(away.hook("codex", stop("s")).finish()).phone, 15);
  }
});

Deno.test("a channel gets only its projects, also in a digest, and an ignored folder reaches none", () => {
  const team = hookChannel(1, { projects: ["/clients/**", "!/clients/scratch"] });
  using sim = simulator({ channels: { team, own: hookChannel(1) }, ignore: ["/tmp/**"] });
  sim.mutedUntil = 5000;
  for (const cwd of ["/clients/a", "/clients/b", "/clients/scratch", "/hobby", "/tmp/x"]) {
    sim.wait(10).hook("codex", { ...stop(cwd), cwd });
  }
  const named = (channel) => sim.sent(channel).map(({ items }) => items.map(({ session }) => session));
  sim.finish();
  assert.deepEqual(named("team"), [["/clients/a", "/clients/b"]]);
  assert.deepEqual(named("own"), [["/clients/a", "/clients/b", "/clients/scratch", "/hobby"]]);
  assert.deepEqual(reasons(sim, "skipped"), Array(2).fill("its folder is not among its projects"));
  assert.deepEqual(reasons(sim, "ended"), ['its folder is under "ignore"']);
});

Deno.test("a turn that min_turn_seconds skips is not sent by its idle reminder", () => {
  using sim = simulator({ min_turn_seconds: 30 });
  sim.hook("claude", event("s", "UserPromptSubmit", { prompt: "Go" })).wait(5000).hook("claude", stop("s")).wait(
    60_000,
  );
  sim.hook("claude", event("s", "Notification", { notification_type: "idle_prompt" }));
  assert.deepEqual(sim.finish().alerts(), []);
});

Deno.test("a result that was read is over when its pane is closed, or when the move shows only a moment later", () => {
  const leavings = [
    (sim) => sim.hook("codex", event("s", "SessionEnd")).attention = { front: "unknown" },
    (sim) => sim.attention = () => ({ front: sim.now < 11_500 ? "unknown" : "no", activeAt: sim.now }),
    (sim) => sim.attention = () => ({ front: "no", activeAt: sim.now < 13_000 ? 7000 : 10_500 }),
  ];
  for (const leave of leavings) {
    using sim = watched(stop("s"));
    leave(sim.wait(10_000));
    assert.equal(sent(sim.finish()).phone, undefined, String(leave));
  }
});

Deno.test("someone who is typing as the turn ends is still called, also where the window cannot be told", () => {
  using sim = simulator({ channels: CHANNELS });
  sim.hook("codex", stop("s")).wait(700).input = { at: 700, key: true };
  assert.ok("phone" in sent(sim.finish()));
});

Deno.test("a headless run's result is over when the person has read it and types on in that shell", () => {
  using sim = simulator({ channels: CHANNELS });
  sim.attention = () => ({ front: "yes", activeAt: Math.min(sim.now, 20_000) });
  const done = sim.signal("claude", stop("s"));
  done.origin.place.leader = 77;
  sim.step([done]).wait(50).hook("claude", event("s", "SessionEnd")).wait(9000).input = {
    pid: 77,
    at: 9000,
    key: true,
  };
  assert.deepEqual(sent(sim.finish()), { program: 1 });
});
