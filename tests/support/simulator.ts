// The real adapters, evidence and policy on a fake clock. Only the transport and the terminal are stand-ins.
import { evidenceOf } from "../../lib/agents/evidence.ts";
import { interpret } from "../../lib/config/read/load.ts";
import { ADAPTERS, toSignal } from "../../lib/hook/signals.ts";
import { decide } from "../../lib/policy/decide.ts";
import { recordOutcome } from "../../lib/policy/outcome.ts";
import { record } from "../../lib/policy/record.ts";
import { emptyState } from "../../lib/store/state.ts";
import { openAlertOf, pollInterval } from "../../lib/worker/senses.ts";

/** Noon, local time. */
export const START = new Date(2027, 0, 4, 12).getTime();

export const hookChannel = (delay, more = {}) => ({ type: "webhook", url: "http://127.0.0.1:1", delay, ...more });
export const TIERS = { banner: hookChannel(1), phone: hookChannel(15), team: hookChannel(300) };

/** Use with `using`. Times are milliseconds since `START`. */
export function simulator(settings = {}) {
  const folder = Deno.makeTempDirSync({ prefix: "beckon-" });
  const locations = { config: { folder }, state: folder };
  let wakeAt = Infinity;

  const sim = {
    folder,
    now: 0,
    state: emptyState(),
    env: { CODEX_HOME: folder, CLAUDE_CONFIG_DIR: folder },
    /** What the transport was given: `{at, channel, message, items, withdraw}`. */
    dispatched: [],
    history: [],
    /** What the transport answers. */
    outcome: (_dispatch) => ({ status: "sent", receipt: { id: "1" } }),
    mutedUntil: -Infinity,
    on: true,
    input: undefined,
    idle: undefined,
    task: undefined,

    configure(settings) {
      const file = { channels: TIERS, ...settings };
      sim.write("notify.json", JSON.stringify(file));
      sim.config = interpret(file, () => undefined);
      if (sim.config.problems.length) throw new Error(sim.config.problems[0].text);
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
    signal(agent, payload, read = ADAPTERS[agent]) {
      const context = { env: (name) => sim.env[name], state: folder, pid: () => 1, at: START + sim.now };
      const reading = read(payload, context);
      return reading && toSignal(agent, reading, context, locations);
    },
    hook(agent, payload, read = undefined) {
      return sim.step([sim.signal(agent, payload, read)].filter(Boolean));
    },
    /** Does what the worker does on waking. Whatever is stored goes through JSON, as it does on the disk. */
    step(signals = []) {
      const now = START + sim.now;
      record(sim.state, JSON.parse(JSON.stringify(signals)), now);
      for (;;) {
        sim.state = JSON.parse(JSON.stringify(sim.state));
        const plan = decide(sim.state, world(now));
        sim.history.push(...plan.entries);
        wakeAt = plan.queued.length ? Math.min(plan.wakeAt, now + pollInterval(0)) : Infinity;
        if (plan.dispatches.length === 0) return sim;
        for (const dispatch of plan.dispatches) {
          const { channel, message, withdraw } = dispatch;
          const items = message.items ?? [message.item];
          sim.dispatched.push({ at: sim.now, channel: channel.name, message, items, withdraw });
          sim.history.push(...recordOutcome(sim.state, dispatch, sim.outcome(dispatch), now));
        }
      }
    },
    /** Lets time pass, waking whenever the worker would. */
    until(time) {
      while (wakeAt <= START + time) {
        if (wakeAt <= START + sim.now) throw new Error("The policy asked to be woken in the past");
        sim.now = wakeAt - START;
        sim.step();
      }
      sim.now = time;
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

  const world = (now) => ({
    now,
    mutedUntil: START + sim.mutedUntil,
    home: "/home/dev",
    isOn: () => sim.on,
    config: () => sim.config,
    evidence: (alert) => evidenceOf(alert.session.agent, openAlertOf(alert, now)),
    task: () => [sim.task, sim.task = undefined][0],
    input: () => sim.input && { ...sim.input, at: START + sim.input.at },
    idle: () => sim.idle,
  });

  sim.configure(settings);
  return sim;
}
