import { AGENT_NAMES } from "../../agents/registry.ts";
import { type Env, processEnv } from "../../base/env.ts";
import type { ConfigLocation } from "../../base/locations.ts";
import { nearest, squash } from "../../base/suggest.ts";
import { findChannel } from "../../channels/registry.ts";
import type { ChannelConfig, Config, Problem } from "../../model/config.ts";
import { entriesOf, readChannel, type Surroundings } from "./channels.ts";
import { findConfig } from "../predecessors/discover.ts";
import { isSection, parseDocument, type Section } from "./document.ts";
import { readEvents } from "./events.ts";
import { AGENT, GENERAL } from "./schema.ts";
import { expand, variablesOf } from "./secrets.ts";
import { type Complain, quote, readSettings, readSwitchable, sortKeys, unknownKey } from "./section.ts";
import { readConfigText } from "./source.ts";

/** Every key at the top of the file. */
export const TOP_KEYS = ["channels", "events", "agents", ...Object.keys(GENERAL)];

const MAX_PROBLEMS = 30;
const MAX_CHANNELS = 100;

/** Finds, reads and validates the configuration. Never throws: whatever is wrong is in `problems`. */
export function loadConfig(location: ConfigLocation, env: Env = processEnv): Config {
  const path = findConfig(location, env);
  if (path === undefined) return interpret({}, env);
  try {
    const { root, text, duplicates } = parseDocument(readConfigText(path, env));
    // More likely a save that failed than a wish for the defaults.
    if (text.trim() === "") throw new Error("it is empty");
    const problems = duplicates.map((text): Problem => ({ scope: "setting", text }));
    return { ...interpret(root, variablesOf(path, env), problems), path };
  } catch (error) {
    const text = `Cannot use ${path}: ${(error as Error).message}. Until it is fixed, alerts go to the desktop only`;
    return { ...interpret({}, env, [{ scope: "file", text }]), path };
  }
}

/** Validates a parsed file and fills in the defaults, adding to `problems`. */
export function interpret(root: Section, variables: Env, problems: Problem[] = []): Config {
  const complain: Complain = (text) => void problems.push({ scope: "setting", text });
  const { known: { channels, events, agents, ...written }, unknown } = sortKeys(root, TOP_KEYS);
  for (const [key] of unknown) {
    complain(findChannel(squash(key)) ? `${quote(key)} belongs inside "channels"` : unknownKey("", key, TOP_KEYS));
  }
  const general = readSettings(GENERAL, expandEach(written, variables, complain), "", complain);
  const { burst, retry } = general;
  const around = { events: readEvents(events, "events", complain), burst, retry, variables, problems };
  return {
    channels: readChannels(channels, around),
    agents: readAgents(agents, complain),
    completion: general.completion ?? "turn",
    minTurn: general.min_turn_seconds ?? 0,
    rateLimit: general.rate_limit ?? 10,
    awayAfter: general.away_after ?? 120,
    quietHours: general.quiet_hours,
    locale: general.locale ?? "en",
    // Whoever set it to something unreadable wanted more privacy, not less.
    privacy: general.privacy ?? ("privacy" in written ? "minimal" : "normal"),
    workspace: general.workspace,
    proxy: general.proxy,
    problems: problems.slice(0, MAX_PROBLEMS),
  };
}

function expandEach(settings: Section, variables: Env, complain: Complain): Section {
  const entries = Object.entries(settings).flatMap(([key, value]) => {
    try {
      // `false` is how people switch off a setting that has no default.
      const unset = ["quiet_hours", "proxy", "workspace"].includes(key) && (value === false || value === "off");
      return unset ? [] : [[key, expand(value, variables)]];
    } catch (error) {
      complain(`${key} is ignored: ${(error as Error).message}`);
      return [];
    }
  });
  return Object.fromEntries(entries);
}

/** The channels that the file lists. Where it lists none, or none that works, the desktop stands in. */
function readChannels(raw: unknown, around: Surroundings): ChannelConfig[] {
  const entries = entriesOf(raw);
  if (raw !== undefined && !isSection(raw)) {
    around.problems.push({ scope: "channel", text: 'channels must be an object, such as { "desktop": {} }' });
  }
  if (entries.splice(MAX_CHANNELS).length > 0) {
    around.problems.push({ scope: "channel", text: `Only the first ${MAX_CHANNELS} channels are used` });
  }
  const channels = entries.flatMap(([name, entry]) => readChannel(name, entry, around) ?? []);
  const allSwitchedOff = entries.length > 0 && !around.problems.some(({ scope }) => scope === "channel");
  return channels.length > 0 || allSwitchedOff ? channels : [readChannel("desktop", {}, around)!];
}

function readAgents(raw: unknown, complain: Complain): Config["agents"] {
  if (raw !== undefined && !isSection(raw)) {
    complain('agents must be an object, such as { "codex": { "sound": false } }');
  }
  const entries = entriesOf(raw).map(([name, entry]) => {
    const agent = Object.entries(AGENT_NAMES).find((names) => names.map(squash).includes(squash(name)))?.[0];
    // Any other name may be one that `beckon notify --agent` uses.
    const likely = !agent && nearest(name, Object.keys(AGENT_NAMES));
    if (likely) complain(`Unknown agent ${quote(name)} in agents: did you mean "${likely}"?`);
    const settings = readSwitchable(AGENT, entry, `agents.${quote(name).slice(1, -1)}`, complain);
    return [agent ?? name, { enabled: true, sound: true, icon: true, ...settings }];
  });
  return Object.fromEntries(entries);
}
