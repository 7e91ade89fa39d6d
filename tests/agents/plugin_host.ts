// Runs the real plugins on the simulator's clock, with the simulator's hook in place of a process.
import { START } from "../support/simulator.ts";

/** Stands in for the forwarder's `systemOf`. Tests pass time with its `until`, so that its timers fire. */
export function simulatedSystem(sim, agent) {
  const timers = new Set();
  // The hook runs outside the plugin's listener, which would swallow its errors.
  const unread = [];
  const runHooks = () => unread.splice(0).forEach((message) => sim.hook(agent, message));
  const system = {
    /** Every message that started a hook. */
    messages: [],
    terminalIsOpen: true,
    toolNotices: false,
    now: () => START + sim.now,
    after(ms, act) {
      const timer = { at: sim.now + ms, act };
      timers.add(timer);
      return timer;
    },
    cancel: (timer) => timers.delete(timer),
    runHook(message) {
      system.messages.push(JSON.parse(JSON.stringify(message)));
      unread.push(system.messages.at(-1));
      return Promise.resolve();
    },
    wantsToolNotices: () => system.toolNotices,
    hasTerminal: () => system.terminalIsOpen,
    until(time) {
      runHooks();
      for (const timer of [...timers].filter(({ at }) => at <= time)) {
        timers.delete(timer);
        sim.until(timer.at);
        timer.act();
        runHooks();
      }
      sim.until(time);
    },
    wait: (ms) => system.until(sim.now + ms),
    /** Gives each line of a trace to `emit` at its time. */
    feed(lines, emit) {
      for (const line of lines) {
        system.until(line.at_ms);
        if (line.note === "closes the terminal") system.terminalIsOpen = false;
        if (!line.event.startsWith("#")) emit(line);
      }
      runHooks();
    },
    /** That, and then lets every tier fall due. */
    play(lines, emit) {
      system.feed(lines, emit);
      system.wait(600_000);
      return sim;
    },
  };
  return system;
}
