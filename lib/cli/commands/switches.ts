import { agentName, AGENTS } from "../../agents/registry.ts";
import { clock } from "../../base/local_time.ts";
import { span } from "../../base/span.ts";
import { nearest, squash } from "../../base/suggest.ts";
import { parseClock, parseDuration } from "../../base/time.ts";
import { loadConfig } from "../../config/read/load.ts";
import { readHistory } from "../../store/history_reader.ts";
import { revive } from "../../store/spool.ts";
import { readSwitches, setMute, setSwitch } from "../../store/switches.ts";
import { snapshot } from "../../worker/snapshot.ts";
import { type Invocation, UsageError } from "../kit/command.ts";
import { plain, print } from "../kit/output.ts";

const MAX_MUTE = 30 * 86_400_000;

/** `beckon on`. */
export function on({ args: [typed], locations }: Invocation): void {
  const agent = agentMeant(typed, locations.state);
  setSwitch(locations, true, agent);
  print(`Alerts are on${scope(agent)}.`);
  const { agents } = loadConfig(locations.config);
  for (const name of agent ? [agent] : Object.keys(agents)) {
    if (agents[name]?.enabled === false) print(plain(`The configuration still says "enabled": false for ${name}.`));
  }
  const { mutedUntil } = readSwitches(locations.state);
  if (mutedUntil > Date.now()) print(`They stay muted until ${clock(mutedUntil)}, or beckon mute off.`);
}

/** `beckon off`. */
export function off({ args: [typed], locations }: Invocation): void {
  const agent = agentMeant(typed, locations.state);
  setSwitch(locations, false, agent);
  print(`Alerts are off${scope(agent)}, and what was queued is void.`);
}

function scope(agent?: string): string {
  return agent ? ` for ${plain(agentName(agent))}` : "";
}

/** An agent's id, or a name that `notify --agent` was or will be given. A misspelt agent must not pass for one. */
function agentMeant(typed: string | undefined, stateFolder: string): string | undefined {
  const { waiting } = snapshot(stateFolder);
  if (typed === undefined) return undefined;
  if (!squash(typed)) throw new UsageError("The agent's name is empty");
  const isMeant = (name = ""): boolean => squash(name) === squash(typed);
  const inUse = [...waiting.map(({ agent }) => agent), ...Object.keys(readSwitches(stateFolder).on)];
  if (inUse.includes(typed)) return typed;
  const known = AGENTS.find(({ id, name }) => isMeant(id) || isMeant(name))?.id ??
    waiting.find(({ agent }) => isMeant(agent))?.agent ??
    readHistory(stateFolder, '"raised"').find(({ agent }) => isMeant(agent))?.agent ?? inUse.find(isMeant);
  if (known) return known;
  // Two letters are one edit from too many words.
  const likely = nearest(typed, AGENTS.map(({ id }) => id).filter((id) => id.length > 2));
  if (likely) throw new UsageError(`Unknown agent "${typed}": did you mean "${likely}"?`);
  print(plain(`No alert has come from "${typed}" yet. This holds for beckon notify --agent with exactly that name.`));
  return typed;
}

/** `beckon mute`. */
export function mute({ args, locations }: Invocation): void {
  const now = Date.now();
  const until = muteEnd(args.join(" ").trim().toLowerCase(), now);
  if (until - now > MAX_MUTE) throw new UsageError("A mute lasts 30 days at most. For longer, use beckon off");
  setMute(locations, until);
  revive(locations.state);
  print(until > now ? `Muted for ${span((until - now) / 1000)}, until ${clock(until)}.` : "Not muted.");
}

function muteEnd(typed: string, now: number): number {
  if (typed === "off" || typed === "0") return 0;
  const time = /^(?:until|till)\b\s*(.*)/.exec(typed)?.[1] ?? (/:|[\d ][ap]m$/.test(typed) ? typed : undefined);
  if (time !== undefined) return nextTimeOfDay(time, now);
  const seconds = parseDuration(typed.replace(/^for /, ""));
  if (seconds !== undefined) return now + seconds * 1000;
  throw new UsageError(`"${typed}" is no duration: give its unit, as in ${/^\d+$/.test(typed) ? typed : 30}m or 2h`);
}

/** When the clock next shows this time: today, or else tomorrow. */
function nextTimeOfDay(typed: string, now: number): number {
  const minutes = parseClock(typed);
  if (minutes === undefined) throw new UsageError(`"${typed}" is no time of day: write it like 15:00 or 3pm`);
  const today = new Date(now).setHours(0, minutes, 0, 0);
  return today > now ? today : new Date(now).setHours(24, minutes, 0, 0);
}
