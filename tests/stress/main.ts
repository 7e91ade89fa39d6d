// deno task stress [--short] [--seed N]
//
// Many sessions' events, out of order and repeated, against channels that hang, refuse and rate-limit, while the worker
// is killed again and again. The events take the hook's own path from the adapter on, but in this process, which is
// what lets them arrive in another order than they happened.
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { locate } from "../../lib/base/locations.ts";
import { findAgent } from "../../lib/agents/registry.ts";
import { contextOf, toSignal } from "../../lib/hook/signals.ts";
import { isPending } from "../../lib/store/pending.ts";
import { revive, submit } from "../../lib/store/spool.ts";
import { event, prompt, ran, request, stop } from "../support/payloads.ts";
import { receiver, sandbox, sleep, until } from "../support/sandbox.ts";

const { values } = parseArgs({ args: Deno.args, options: { short: { type: "boolean" }, seed: { type: "string" } } });
const [SESSIONS, KILLS, SPAN] = values.short ? [60, 15, 8000] : [500, 100, 60_000];
/** How late an event can arrive. The delay is longer, so an alert that is answered at once must never be sent. */
const [LATENESS, DELAY] = [800, 3];

let seed = Number(values.seed ?? 1);
const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

/** Ten events, of which only the subagent's request and the last Stop are never answered. */
const story = (id) => [
  prompt(id),
  request(id, "one"),
  ran(id, "one"),
  stop(id, "answered"),
  prompt(id, "More"),
  request(id, "one"),
  event(id, "Interrupt"),
  prompt(id, "Again"),
  { ...request(id), agent_id: "a", agent_type: "worker", tool_input: { description: "kept approval" } },
  stop(id, "kept done"),
];

function service(misbehave) {
  const arrived = [];
  const server = receiver(async ({ json }) => {
    const response = await misbehave(() => arrived.push(...(json.type === "alert" ? json.alerts ?? [json] : [])));
    return response ?? new Response("{}");
  });
  return { ...server, arrived };
}

await using good = service((take) => void take());
await using hangs = service((take) => (take(), random() < 0.05 ? sleep(600) : undefined));
await using refuses = service((take) => (take(), new Response("No", { status: 500 })));
await using limits = service((take) =>
  random() < 0.03 ? new Response("Wait", { status: 429, headers: { "retry-after": "1" } }) : void take()
);
const services = { good, hangs, refuses, limits };
const channel = ({ url }) => ({ type: "webhook", url, delay: DELAY });
const channels = Object.fromEntries(Object.entries(services).map(([name, server]) => [name, channel(server)]));
await using box = sandbox({ channels: { ...channels, hangs: { ...channels.hangs, timeout: 0.5 } } });
// The worker inherits this process's environment.
for (const name of Object.keys(Deno.env.toObject())) Deno.env.delete(name);
for (const [name, value] of Object.entries(box.env)) Deno.env.set(name, value);
const locations = locate();

const start = Date.now() + 500;
const arrivals = Array.from({ length: SESSIONS }, (_, index) => {
  const [agent, began] = [index % 2 ? "claude" : "codex", start + Math.floor(random() * SPAN)];
  return story(`s${index}`).flatMap((payload, step) => {
    const at = began + step * 30;
    const copies = Array.from({ length: random() < 0.2 ? 2 : 1 });
    return copies.map(() => ({ agent, payload, at, arrives: at + random() * LATENESS }));
  });
}).flat().sort((a, b) => a.arrives - b.arrives);

async function feed() {
  for (const { agent, payload, at, arrives } of arrivals) {
    if (arrives > Date.now()) await sleep(arrives - Date.now());
    const context = { ...contextOf(findAgent(agent), locations, () => undefined, at), pid: () => 0 };
    submit(locations, toSignal(agent, findAgent(agent).read(payload, context), context, locations));
  }
}

async function kill() {
  let killed = 0;
  for (const deadline = start + 5 * SPAN; killed < KILLS && Date.now() < deadline;) {
    await sleep(random() * 1.6 * SPAN / KILLS);
    for (const pid of (await box.workers()).slice(0, 1)) {
      if ((await box.run(["kill", "-KILL", String(pid)])).code === 0) killed++;
    }
    revive(box.state);
  }
  return killed;
}

const [, killed] = await Promise.all([feed(), kill()]);
await until("the worker to finish", async () => {
  revive(box.state);
  await sleep(250);
  return !isPending(box.state);
}, 240_000);

const history = box.history();
const kept = new Map(
  history.filter(({ type, summary }) => type === "raised" && summary?.startsWith("kept")).map((it) => [it.id, it]),
);
const fates = Map.groupBy(history, ({ id, channel }) => `${id} ${channel}`);
const count = { delivered: 0, duplicates: 0, cancelledButSent: 0, inDoubt: 0, refusedThrice: 0, lost: 0 };
let doubted;
for (const [name, { arrived }] of Object.entries(services)) {
  const copies = Map.groupBy(arrived, ({ id }) => id);
  count.cancelledButSent += arrived.filter(({ id }) => !kept.has(id)).length;
  count.duplicates += arrived.length - copies.size;
  for (const id of kept.keys()) {
    const types = (fates.get(`${id} ${name}`) ?? []).map(({ type }) => type);
    if (types.includes("in_doubt")) doubted = id;
    if (copies.has(id)) count.delivered++;
    else if (types.includes("in_doubt")) count.inDoubt++;
    else if (name === "limits" && types.includes("failed")) count.refusedThrice++;
    else count.lost++;
  }
}
console.log(`${SESSIONS} sessions, ${arrivals.length} events with the repeats, ${killed} kills, 4 channels`);
console.table(count);

assert.equal(killed, KILLS);
assert.equal(kept.size, 2 * SESSIONS, "each unanswered wait is one alert");
assert.deepEqual([count.duplicates, count.cancelledButSent, count.lost], [0, 0, 0]);
if (doubted) assert.match((await box.beckon(["why", doubted])).stdout, /in doubt/);
