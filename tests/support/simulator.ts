// The real adapters, spool, worker loop and policy. Only the clock, the transport and the person are stand-ins.
import { findAgent } from "../../lib/agents/registry.ts";
import { interpret } from "../../lib/config/read/load.ts";
import { contextOf, toSignal } from "../../lib/hook/signals.ts";
import { readHistory } from "../../lib/store/history_reader.ts";
import { submit } from "../../lib/store/spool.ts";
import { readState } from "../../lib/store/state_file.ts";
import { work } from "../../lib/worker/loop.ts";
import { loadState } from "../../lib/worker/working_state.ts";

/** Noon, local time. */
export const START = new Date(2027, 0, 4, 12).getTime();

export const hookChannel = (delay, more = {}) => ({ type: "webhook", url: "http://127.0.0.1:1", delay, ...more });
export const pushChannel = (delay, more = {}) => ({ type: "ntfy", topic: "t", delay, ...more });
export const TIERS = { banner: hookChannel(1), phone: hookChannel(15), team: hookChannel(300) };

/** Use with `using`. Times are milliseconds since `START`. */
export function simulator(settings = {}) {
  const folder = Deno.makeTempDirSync({ prefix: "beckon-" });
  const locations = { config: { folder }, state: folder };
  const switches = { on: {}, mutedUntil: 0 };
  let [loop, wakeAt, woken, elapsed, saves] = [undefined, Infinity, false, 0, 0];
  /** The answers that the worker waits for, each as `{at, give}`. */
  let answers = [];

  const sim = {
    folder,
    now: 0,
    env: { CODEX_HOME: folder, CLAUDE_CONFIG_DIR: folder },
    /** What the transport was given for alerts: `{at, channel, message, items, withdraw}`. */
    dispatched: [],
    /** The banners about Beckon's own trouble: `{at, text}`. */
    troubles: [],
    /** What the transport answers, after `takes` milliseconds if that is among it. */
    outcome: (_dispatch) => ({ status: "sent", receipt: { id: "1" } }),
    /** The agent's process, as its hooks see it. */
    pid: 1,
    commandLine: undefined,
    hasTerminal: undefined,
    input: undefined,
    idle: undefined,
    /** Where the person's attention is, as `{front, activeAt, locked}`, or a function from a place to that. */
    attention: undefined,
    boot: { id: "first", startedAt: -1e9 },
    isKeptAwake: false,
    isBannerUp: false,

    get history() {
      return [...readHistory(folder)].reverse();
    },
    get state() {
      return readState(folder).value;
    },
    get isWorkerRunning() {
      return loop !== undefined;
    },
    set mutedUntil(time) {
      sim.write("switches.json", JSON.stringify(Object.assign(switches, { mutedUntil: START + time })));
    },
    set on(on) {
      sim.write("switches.json", JSON.stringify(Object.assign(switches, { on: { "*": on } })));
    },
    set task(title) {
      sim.write("last-task.txt", title);
    },

    configure(settings) {
      const file = { channels: TIERS, ...settings };
      // A file's time must tell two saves apart, however fast they come.
      Deno.utimeSync(sim.write("notify.json", JSON.stringify(file)), ++saves, saves);
      elapsed += 1000;
      const [problem] = interpret(file, () => undefined).problems;
      if (problem) throw new Error(problem.text);
    },
    write(path, text, options = {}) {
      Deno.mkdirSync(`${folder}/${path}`.replace(/\/[^/]*$/, ""), { recursive: true });
      Deno.writeTextFileSync(`${folder}/${path}`, text, options);
      return `${folder}/${path}`;
    },
    /** Sets Claude Code's status file, or with no status deletes it. */
    status(status, more = {}) {
      sim.env.CLAUDE_PID = String(Deno.pid);
      const text = JSON.stringify({ status, statusUpdatedAt: START + sim.now, ...more });
      const path = sim.write(`sessions/${Deno.pid}.json`, text);
      if (!status) Deno.removeSync(path);
    },
    /** The signal of a payload at this moment, if it gives one. */
    signal(agent, payload, read = findAgent(agent).read) {
      const hook = contextOf(findAgent(agent), locations, (name) => sim.env[name], START + sim.now);
      const context = {
        ...hook,
        pid: () => sim.pid,
        commandLine: () => sim.commandLine,
        hasTerminal: () => sim.hasTerminal,
      };
      const facts = read(payload, context);
      return facts && toSignal(agent, facts, context, locations);
    },
    /** Runs a hook, which starts the worker only if a real one would. */
    hook(agent, payload, read = undefined) {
      const signal = sim.signal(agent, payload, read);
      if (signal) submit(locations, signal, startWorker);
      woken = true;
      return sim.until(sim.now);
    },
    /** Spools some signals at once, and has a worker look at them. */
    step(signals = []) {
      for (const signal of signals) submit(locations, signal, startWorker);
      startWorker();
      woken = true;
      return sim.until(sim.now);
    },
    /** Ends the worker as SIGKILL would. */
    kill() {
      [loop, answers] = [undefined, []];
      return sim;
    },
    /** Lets time pass. */
    until(time) {
      for (let turns = 0; loop;) {
        const next = woken ? sim.now : Math.max(sim.now, Math.min(wakeAt, ...answers.map(({ at }) => at)));
        if (next > time) break;
        turns = next > sim.now ? 0 : turns + 1;
        if (turns > 10_000) throw new Error("The worker never sleeps");
        advance(next);
        const ready = answers.filter(({ at }) => at <= next);
        answers = answers.filter(({ at }) => at > next);
        for (const { give } of ready) give();
        if (woken || wakeAt <= next) resume();
      }
      advance(time);
      return sim;
    },
    wait: (ms) => sim.until(sim.now + ms),
    /** Lets every tier fall due. */
    finish: () => sim.wait(600_000),
    sent: (channel = undefined) =>
      sim.dispatched.filter((it) => !it.withdraw && (channel ?? it.channel) === it.channel),
    /** Each alert that was sent, in the order of its first delivery, as "kind: channel channel". */
    alerts() {
      const deliveries = sim.sent().flatMap(({ channel, items }) => items.map((item) => ({ channel, ...item })));
      return [...Map.groupBy(deliveries, ({ id }) => id).values()]
        .map((group) => `${group[0].kind}: ${group.map(({ channel }) => channel).join(" ")}`);
    },
    [Symbol.dispose]: () => Deno.removeSync(folder, { recursive: true }),
  };

  function advance(time) {
    elapsed += Math.max(0, time - sim.now);
    sim.now = time;
  }

  function resume() {
    const wasWoken = woken;
    woken = false;
    const { done, value: sleep } = loop.next(wasWoken);
    if (done) sim.kill();
    else wakeAt = sim.now + sleep;
  }

  function startWorker() {
    const boot = { id: sim.boot.id, startedAt: START + sim.boot.startedAt, isNamedBy: (id) => id === sim.boot.id };
    loop ??= work(loadState(folder, boot, START + sim.now), services);
  }

  /** Stands for a promise, and is kept on the fake clock. */
  const later = (value, ms = 0) => ({ then: (use) => void answers.push({ at: sim.now + ms, give: () => use(value) }) });

  const services = {
    now: () => START + sim.now,
    elapsed: () => elapsed,
    wake: () => woken = true,
    send(dispatch) {
      const { channel, message, withdraw } = dispatch;
      if (message.type === "trouble") return later(sim.troubles.push({ at: sim.now, text: message.text }));
      const items = message.items ?? [message.item];
      sim.dispatched.push({ at: sim.now, channel: channel.name, message, items, withdraw });
      const outcome = sim.outcome(dispatch);
      return later(outcome, outcome.takes);
    },
    prepare() {},
    lastInput: (place) =>
      (sim.input?.pid ?? place.pid) !== place.pid
        ? later(undefined)
        : later(sim.input && { ...sim.input, at: START + sim.input.at }),
    idleTime: () => later(sim.idle),
    attentionAt(place) {
      const { activeAt, ...rest } = (typeof sim.attention === "function" ? sim.attention(place) : sim.attention) ?? {};
      return later({
        front: "unknown",
        locked: false,
        ...rest,
        ...activeAt !== undefined && { activeAt: START + activeAt },
      });
    },
    windowName: () => later(undefined),
    isListening: () => sim.isBannerUp,
    keepAwake: (needed) => sim.isKeptAwake = needed,
  };

  sim.configure(settings);
  return sim;
}
