// Plays Codex's recorded traces in the simulator. tests/recorder/codex.ts makes them.
import { START } from "../support/simulator.ts";
import { play, trace } from "../support/traces.ts";

/** Adds a line to one of Codex's session files, stamped with the simulator's time, and returns the file's path. */
export function appendRecord(sim, file, record) {
  const line = JSON.stringify({ ...record, timestamp: new Date(START + sim.now).toISOString() });
  return sim.write(file, line + "\n", { append: true });
}

/** A trace as `[time, action]` pairs: Codex writes its session files, and runs the hooks whose event `keep` accepts. */
export function timeline(sim, name, { keep = (_event) => true, withRollouts = true } = {}) {
  return trace("codex", name).flatMap(({ at_ms, event, file, payload }) => {
    if (event === "write") return withRollouts ? [[at_ms, () => appendRecord(sim, file, payload)]] : [];
    if (event === "person" || !keep(event)) return [];
    const moved = JSON.parse(JSON.stringify(payload).replaceAll("/home/dev/.codex", sim.folder.replaceAll("\\", "/")));
    return [[at_ms, () => sim.hook("codex", moved)]];
  });
}

/** Plays a trace, and then lets every tier fall due. Takes the options of `timeline`. */
export const replay = (sim, name, options = {}) => play(sim, timeline(sim, name, options));
