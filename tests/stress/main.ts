// deno task stress [--short] [--seed N]
//
// Many sessions' events, out of order and repeated, against channels that fail in every way, while banners are clicked
// and the worker is killed again and again. The events take the hook's own path from the adapter on, but in this
// process, which is what lets them arrive in another order than they happened.
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { findAgent } from "../../lib/agents/registry.ts";
import { locate } from "../../lib/base/locations.ts";
import { contextOf, toSignal } from "../../lib/hook/signals.ts";
import { isPending } from "../../lib/store/pending.ts";
import { revive, startWorker, submit } from "../../lib/store/spool.ts";
import { desktop } from "../real/rig/desktop.ts";
import { receiver, sandbox, sleep, until } from "../support/sandbox.ts";
import { proxyTo, startServices } from "./services.ts";
import { busySession, failingTurn } from "./stories.ts";

const { values } = parseArgs({ args: Deno.args, options: { short: { type: "boolean" }, seed: { type: "string" } } });
const [SESSIONS, WATCHED, KILLS, SPAN, OUTAGE] = values.short
  ? [60, 10, 15, 8000, 12_000]
  : [500, 50, 100, 60_000, 150_000];
/** How late an event can arrive. The delay is longer, so an alert that is answered at once must never be sent. */
const [LATENESS, DELAY] = [800, 3];

let seed = Number(values.seed ?? 1);
const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

await using stack = new AsyncDisposableStack();
const screen = stack.use(await desktop());
const start = Date.now() + 500;
const services = startServices(stack, random, start + OUTAGE);
const [proxy, decoy] = [stack.use(proxyTo(services)), stack.use(receiver())];
const channel = ([name, { url }]) => [name, {
  type: "webhook",
  url: name === "good" ? "${GOOD_URL}" : url,
  delay: DELAY,
  ...name === "hangs" && { timeout: 0.5 },
}];
const banners = { delay: DELAY, burst: 0, events: ["approval"] };
const box = stack.use(
  sandbox({ channels: { ...Object.fromEntries(Object.entries(services).map(channel)), desktop: banners } }),
);
box.write(".config/beckon/secrets.env", `GOOD_URL=${services.good.url}\n`);
const ENVIRONMENTS = [{}, { HTTP_PROXY: proxy.url }, { GOOD_URL: decoy.url, TZ: "Asia/Seoul", PATH: "/nowhere" }];
const environmentOf = (index) => ({ ...box.env, ...screen.env, ...ENVIRONMENTS[index % ENVIRONMENTS.length] });

/** A worker that a hook starts inherits that session's environment. */
function enter(environment) {
  const own = Deno.env.toObject();
  const become = (variables) => {
    for (const name of Object.keys(Deno.env.toObject())) Deno.env.delete(name);
    for (const [name, value] of Object.entries(variables)) Deno.env.set(name, value);
  };
  become(environment);
  return { [Symbol.dispose]: () => become(own) };
}

function hook(id, index, payload, at) {
  const [agent, variables] = [findAgent(id), environmentOf(index)];
  const locations = locate({}, (name) => variables[name]);
  const context = { ...contextOf(agent, locations, (name) => variables[name], at), pid: () => Deno.pid };
  submit(locations, toSignal(id, agent.read(payload, context), context, locations), (stateFolder) => {
    using _ = enter(variables);
    startWorker(stateFolder);
  });
}

function reviveFrom(index) {
  using _ = enter(environmentOf(index));
  revive(box.state);
}

const events = Array.from({ length: SESSIONS }, (_, index) => {
  const [agent, began] = [index % 2 ? "claude" : "codex", start + Math.floor(random() * SPAN)];
  return busySession(`s${index}`).flatMap((payload, step) => {
    const at = began + step * 30;
    const copies = Array.from({ length: random() < 0.2 ? 2 : 1 });
    return copies.map(() => ({ arrives: at + random() * LATENESS, happen: () => hook(agent, index, payload, at) }));
  });
}).flat();
for (let index = 0; index < WATCHED; index++) {
  const [{ begin, fail }, at] = [failingTurn(box, `w${index}`), start + random() * SPAN / 2];
  events.push({ arrives: at, happen: () => hook("codex", index, begin, at) }, { arrives: at + SPAN / 2, happen: fail });
}

async function feed() {
  for (const { arrives, happen } of events.sort((a, b) => a.arrives - b.arrives)) {
    if (arrives > Date.now()) await sleep(arrives - Date.now());
    happen();
  }
}

async function kill() {
  let killed = 0;
  for (const deadline = start + 5 * SPAN; killed < KILLS && Date.now() < deadline;) {
    await sleep(random() * 1.6 * SPAN / KILLS);
    for (const pid of (await box.workers()).slice(0, 1)) {
      if ((await box.run(["kill", "-KILL", String(pid)])).code === 0) killed++;
    }
    reviveFrom(killed);
  }
  return killed;
}

async function click() {
  for (; !isOver; await sleep(200)) {
    if (await screen.displayed() === 0) continue;
    await screen.call("dunstctl", "action", "0");
    await screen.dismiss();
    clicks++;
  }
}

let [clicks, isOver] = [0, false];
const clicking = click();
const [, killed] = await Promise.all([feed(), kill()]);
await until("the worker to finish", async () => {
  reviveFrom(0);
  await sleep(250);
  return !isPending(box.state);
}, OUTAGE + 240_000);
isOver = true;
await clicking;

const history = box.history();
const kept = new Map(
  history.filter(({ type, summary }) => type === "raised" && summary?.startsWith("kept")).map((it) => [it.id, it]),
);
const fates = Map.groupBy(history, ({ id, channel }) => `${id} ${channel}`);
const count = { delivered: 0, duplicates: 0, cancelledButSent: 0, inDoubt: 0, lost: 0 };
let doubted;
for (const [name, { arrived }] of Object.entries(services)) {
  const copies = Map.groupBy(arrived, ({ id }) => id);
  count.cancelledButSent += arrived.filter(({ id }) => !kept.has(id)).length;
  count.duplicates += arrived.length - copies.size;
  for (const id of kept.keys()) {
    const isDoubted = fates.get(`${id} ${name}`)?.some(({ type }) => type === "in_doubt");
    if (isDoubted) doubted = id;
    count[copies.has(id) ? "delivered" : isDoubted ? "inDoubt" : "lost"]++;
  }
}
console.log(
  `${SESSIONS} sessions, ${WATCHED} watched turns, ${events.length} events, ${killed} kills, ${clicks} clicks`,
);
console.table(count);

assert.equal(killed, KILLS);
assert.ok(clicks > 0);
assert.equal(kept.size, 2 * SESSIONS + WATCHED, "each unanswered wait is one alert");
assert.deepEqual([count.duplicates, count.cancelledButSent, count.lost], [0, 0, 0]);
assert.deepEqual(decoy.requests, [], "a session's variable takes the place of no secret");
const proxies = new Set(proxy.carried.map(({ session }) => environmentOf(Number(session.slice(1))).HTTP_PROXY));
assert.deepEqual([...proxies], [proxy.url], "a session's proxy carries its alerts, and no other's");
if (doubted) assert.match((await box.beckon(["why", doubted])).stdout, /in doubt/);
