// Headless runs in a script's loop and inside another session, as timelines on a fake clock.
import assert from "node:assert/strict";
import { identityOf } from "../../lib/base/process.ts";
import { event, prompt, stop } from "../support/payloads.ts";
import { simulator } from "../support/simulator.ts";
import { team } from "../support/traces.ts";

/** No process has these ids. */
const [SCRIPT, OTHER_SCRIPT, OUTER] = [2 ** 30, 2 ** 30 + 1, Deno.pid];
const failure = (session) => event(session, "StopFailure", { error: "Overloaded", prompt_id: crypto.randomUUID() });

/** Plays one run of ten seconds, and the moment until the next can begin. */
function run(sim, session, { end = stop(session, crypto.randomUUID()), parent = SCRIPT, ...more } = {}) {
  const signal = sim.signal("claude", prompt(session));
  const { origin } = sim.signal("claude", stop(session));
  sim.step([{ ...signal, origin, turn: { run: { parent, ancestors: [], inherited: [], ...more } } }]);
  return sim.wait(10_000).hook("claude", end).wait(50).hook("claude", event(session, "SessionEnd")).wait(400);
}

const counts = (sim) => sim.sent("team").map(({ items }) => items[0].runs);

Deno.test("a loop of twenty runs gives one message on each channel, whether or not they resume one session", () => {
  for (const resumes of [false, true]) {
    using sim = simulator();
    for (let count = 0; count < 20; count++) run(sim, resumes ? "s" : `s${count}`);
    assert.deepEqual(sim.finish().alerts(), [team("done")]);
    assert.deepEqual(counts(sim), [{ finished: 20, failed: 0 }]);
  }
});

Deno.test("a loop's first failure goes out at once, and the later ones are counted", () => {
  for (const resumes of [false, true]) {
    using sim = simulator();
    for (let count = 0; count < 20; count++) {
      const session = resumes ? "s" : `s${count}`;
      run(sim, session, count % 5 === 2 ? { end: failure(session) } : {});
    }
    assert.deepEqual(sim.finish().alerts(), [team("failed"), team("done")]);
    assert.ok(sim.sent()[0].at < 33_000);
    assert.deepEqual(counts(sim), [undefined, { finished: 20, failed: 4 }]);
  }
});

Deno.test("runs of other scripts, or one whose alert has gone everywhere, stand alone", () => {
  using sim = simulator();
  run(sim, "a");
  run(sim, "b", { parent: OTHER_SCRIPT }).finish();
  run(sim, "c").finish();
  assert.deepEqual(sim.alerts(), [team("done"), team("done"), team("done")]);
  assert.deepEqual(counts(sim), [undefined, undefined, undefined]);
});

Deno.test('"headless" chooses which runs are announced, and leaves other turns alone', () => {
  const expected = { all: ["done", "failed", "done"], failures: ["failed", "done"], off: ["done"] };
  for (const [headless, kinds] of Object.entries(expected)) {
    using sim = simulator({ headless });
    run(sim, "a").finish();
    run(sim, "b", { end: failure("b") }).finish();
    assert.deepEqual(sim.hook("claude", stop("window")).finish().alerts(), kinds.map(team));
  }
});

function beginOuter(sim) {
  const signal = { ...sim.signal("codex", stop("outer")), raises: [], proofs: ["prompt"] };
  return sim.step([{ ...signal, marks: {}, turn: { pid: OUTER } }]).wait(1000);
}

Deno.test("a nested run is silent, but for a failure after the outer turn", () => {
  for (const link of [{ ancestors: [identityOf(OUTER)] }, { inherited: ["outer"] }]) {
    using sim = simulator();
    const nested = (session, more) => run(sim, session, { ...link, ...more });
    beginOuter(sim);
    nested("a", { parent: SCRIPT });
    nested("b", { parent: OTHER_SCRIPT, end: failure("b") });
    sim.hook("codex", stop("outer")).wait(100);
    nested("c", { parent: SCRIPT + 2 });
    nested("d", { parent: SCRIPT + 3, end: failure("d") }).finish();
    assert.deepEqual(sim.sent("team").map(({ items }) => items[0].session), ["outer", "d"]);
  }
});

Deno.test("a run alerts if the session that it came from is unknown, or has long been idle", () => {
  using sim = simulator();
  run(sim, "a", { ancestors: [identityOf(OUTER)], inherited: ["outer"] }).finish();
  beginOuter(sim).hook("codex", event("outer", "Interrupt")).finish();
  assert.deepEqual(run(sim, "b", { inherited: ["outer"] }).finish().alerts(), [team("done"), team("done")]);
});

Deno.test("a run alerts if only a reused process id, or the old id of a session with no turns, ties it to another", () => {
  using sim = simulator();
  sim.hook("claude", event("teammate", "SessionStart")).finish();
  beginOuter(sim).hook("codex", event("outer", "Interrupt"));
  run(sim, "a", { ancestors: [`${OUTER}:another`], inherited: ["teammate"] });
  assert.deepEqual(sim.finish().alerts(), [team("done")]);
});
