import { installedAgents } from "../../../../install/installed_agents.ts";
import { findAgent } from "../../../agents/registry.ts";
import type { Locations } from "../../../base/locations.ts";
import { formatHours } from "../../../base/time.ts";
import { loadConfig } from "../../../config/read/load.ts";
import { trialsOf } from "../../../hook/origin.ts";
import type { ChannelConfig } from "../../../model/config.ts";
import type { Kind } from "../../../model/kinds.ts";
import { ANY } from "../../../model/signal.ts";
import { pauseAt } from "../../../policy/pause.ts";
import { latestAttempt } from "../../../store/attempts.ts";
import { isOn, readSwitches } from "../../../store/switches.ts";
import type { Snapshot } from "../../../worker/snapshot.ts";
import { openAlert } from "../../kit/phrases.ts";

/** What `status --json` prints. */
export type Report = ReturnType<typeof gatherReport>;

/** The switches, the agents, the channels and the open alerts. */
export function gatherReport({ config: configLocation, state: stateFolder }: Locations, seen: Snapshot) {
  const config = loadConfig(configLocation);
  const switches = readSwitches(stateFolder);
  // An agent that has been heard from is installed in some way. A name that has a switch of its own must show it.
  const agents = new Set([
    ...installedAgents(stateFolder),
    ...Object.keys(seen.agents).filter(findAgent),
    ...Object.keys(switches.on).filter((name) => name !== ANY && isOn(switches, name) !== isOn(switches, ANY)),
  ]);
  return {
    on: isOn(switches, ANY),
    paused: pauseAt(Date.now(), switches.mutedUntil, config) ?? null,
    quiet_hours: config.quietHours ? formatHours(config.quietHours) : null,
    privacy: config.privacy,
    trials: trialsOf(),
    agents: [...agents].map((agent) => ({
      agent,
      on: isOn(switches, agent) && config.agents[agent]?.enabled !== false,
      off_in_config: config.agents[agent]?.enabled === false,
      last_hook_at: seen.agents[agent]?.at ?? null,
      trials: seen.agents[agent]?.trials ?? [],
    })),
    config: config.path ?? null,
    channels: config.channels.toSorted((a, b) => a.delay - b.delay).map((channel) => describe(channel, stateFolder)),
    problems: config.problems,
    waiting: seen.waiting.map((alert) => openAlert(alert, config)),
  };
}

function describe({ name, type, delay, when, events }: ChannelConfig, stateFolder: string) {
  const last = latestAttempt(stateFolder, name);
  return {
    name,
    type,
    delay,
    when,
    events: (Object.keys(events) as Kind[]).filter((kind) => events[kind].enabled),
    failing: last && last.type !== "sent" ? { at: last.at, reason: last.reason ?? "" } : null,
  };
}
