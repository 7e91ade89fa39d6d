// Replays the traces of Gemini CLI, Copilot CLI and Qwen Code, which also record what happened outside the hooks.
import assert from "node:assert/strict";
import { findAgent } from "../../lib/agents/registry.ts";
import { simulator, START } from "./simulator.ts";
import { assertCoversAll, trace } from "./traces.ts";

/** How soon after an answer its alert must be over. The traces come from a busy machine, and a look takes a second. */
const NOTICED = 2000;

/** Lets time pass in small steps, between which a follower's promises can settle. */
export async function pass(sim, time) {
  while (sim.now < time) {
    sim.until(Math.min(time, sim.now + 100));
    for (let turns = 0; turns < 10; turns++) await undefined;
  }
}

/** A simulator whose agent is a real process, so that its exit can be seen. Use with `await using`. */
export function agentSimulator(agent, { hooks, variable, headless = false }) {
  const sim = simulator({ rate_limit: 0 });
  const child = new Deno.Command(Deno.execPath(), {
    args: ["eval", "await Deno.stdin.read(new Uint8Array(1))"],
    stdin: "piped",
  }).spawn();
  const closeInput = Promise.withResolvers();
  const exited = closeInput.promise.then(() => child.stdin.close()).then(() => child.status);
  Object.assign(sim, { pid: child.pid, commandLine: headless ? [agent, "-p", "Go"] : [agent], hasTerminal: true });
  Object.assign(sim.env, { [variable]: sim.folder, BECKON_AGENT_PID: String(child.pid) });
  return Object.assign(sim, {
    exit: () => (closeInput.resolve(), exited),
    /** Runs the hook for an event, if one is installed. */
    fire(event, payload, matched = payload.notification_type ?? payload.trigger) {
      const isInstalled = hooks.some((hook) =>
        hook.event === event && (hook.matcher?.split("|").includes(matched) ?? true)
      );
      const { read } = findAgent(agent);
      if (isInstalled) sim.hook(agent, payload, (given, context) => read(given, { ...context, event }));
    },
    async [Symbol.asyncDispose]() {
      await sim.exit();
      sim[Symbol.dispose]();
    },
  });
}

/** A trace whose own timestamps are on the simulator's clock. */
function onSimulatedClock(lines) {
  const timeOf = ({ payload: { timestamp } }) => new Date(timestamp).getTime();
  const timed = lines.filter(({ payload }) => payload?.timestamp);
  const shift = START + Math.min(...timed.map((line) => line.at_ms - timeOf(line)));
  for (const line of timed) {
    const time = timeOf(line) + shift;
    line.payload.timestamp = typeof line.payload.timestamp === "string" ? new Date(time).toISOString() : time;
  }
  return lines;
}

/** Replays a trace. `outside(sim, line)` is given every line first, to bring the agent's files and window up to date. */
export async function replay(sim, agent, name, outside) {
  const lines = onSimulatedClock(trace(agent, name));
  for (const line of lines) {
    const { at_ms, event, note, payload } = line;
    await pass(sim, at_ms);
    outside(sim, line, lines);
    if (note === "closes the terminal") sim.hasTerminal = false;
    if (event === "#exit") await sim.exit();
    else if (payload) sim.fire(event, payload);
  }
  await sim.exit();
  await pass(sim, sim.now + 20_000);
  sim.finish();
  return lines;
}

/** Tests that each trace gives exactly the `expected` alerts, and that each answer ends its request at once. */
export function testTraces(agent, setup, outside, expected) {
  Deno.test(`every ${agent} trace has its expected alerts`, () => assertCoversAll(agent, Object.keys(expected)));
  for (const [name, alerts] of Object.entries(expected)) {
    Deno.test(`${agent} ${name}`, async () => {
      await using sim = agentSimulator(agent, { ...setup, headless: name.startsWith("headless") });
      const lines = await replay(sim, agent, name, outside);
      assert.deepEqual(sim.alerts(), alerts);
      assert.ok(!sim.isWorkerRunning);
      const ends = sim.history.filter(({ type, kind }) => type === "ended" && /approval|question/.test(kind));
      for (const { at_ms, note } of lines.filter(({ note }) => /^(approves|denies|answers \(Enter)/.test(note))) {
        assert.ok(
          ends.some(({ at }) => at - START >= at_ms - 500 && at - START < at_ms + NOTICED),
          `${note} at ${at_ms}`,
        );
      }
    });
  }
}
