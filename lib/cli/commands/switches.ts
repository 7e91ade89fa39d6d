import { agentName } from "../../agents/registry.ts";
import { span } from "../../base/span.ts";
import { parseDuration } from "../../base/time.ts";
import { revive } from "../../store/spool.ts";
import { readSwitches, setMute, setSwitch } from "../../store/switches.ts";
import { type Invocation, UsageError } from "../kit/command.ts";
import { plain, print } from "../kit/output.ts";
import { clock } from "../kit/phrases.ts";

const MAX_MUTE = 30 * 86_400;

/** `beckon on`. */
export async function on({ args: [agent], locations }: Invocation): Promise<void> {
  setSwitch(locations, true, agent);
  print(`Alerts are on${agent ? ` for ${agentName(agent)}` : ""}.`);
  const { agents } = (await import("../../config/read/load.ts")).loadConfig(locations.config);
  for (const name of agent ? [agent] : Object.keys(agents)) {
    if (agents[name]?.enabled === false) print(plain(`The configuration still says "enabled": false for ${name}.`));
  }
  const { mutedUntil } = readSwitches(locations.state);
  if (mutedUntil > Date.now()) print(`They stay muted until ${clock(mutedUntil)}, or beckon mute off.`);
}

/** `beckon off`. */
export function off({ args: [agent], locations }: Invocation): void {
  setSwitch(locations, false, agent);
  print(`Alerts are off${agent ? ` for ${agentName(agent)}` : ""}, and what was queued is void.`);
}

/** `beckon mute`. */
export function mute({ args, locations }: Invocation): void {
  const typed = args.join(" ");
  const seconds = /^(off|0)$/i.test(typed) ? 0 : parseDuration(typed);
  if (seconds === undefined) {
    throw new UsageError(`"${typed}" is no duration: give its unit, as in ${/^\d+$/.test(typed) ? typed : 30}m or 2h`);
  }
  if (seconds > MAX_MUTE) throw new UsageError("A mute lasts 30 days at most. For longer, use beckon off");
  const until = seconds && Date.now() + seconds * 1000;
  setMute(locations, until);
  revive(locations.state);
  print(until ? `Muted for ${span(seconds)}, until ${clock(until)}.` : "Not muted.");
}
