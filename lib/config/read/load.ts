import { AGENTS } from "../../agents/registry.ts";
import { type Env, processEnv } from "../../base/env.ts";
import { type ConfigLocation, ownConfigFile } from "../../base/locations.ts";
import { keysOf, listSettings } from "../../base/settings.ts";
import { stampOf } from "../../base/stamps.ts";
import { nearest, squash } from "../../base/suggest.ts";
import { findChannel } from "../../channels/registry.ts";
import { AGENT, type ChannelConfig, COMMON, type Config, GENERAL, type Problem } from "../../model/config.ts";
import { exists, findConfig, misnamedCopyOf } from "../predecessors/discover.ts";
import { entriesOf, type FileContext, readChannel } from "./channels.ts";
import { isSection, type Section } from "./document.ts";
import { readEvents } from "./events.ts";
import { expand, proxyLoginsIn, secretsFile, variablesOf } from "./secrets.ts";
import { type Complain, quote, readSettings, readSwitchable, sortKeys, unknownKey } from "./section.ts";
import { readDocument, VERSION_KEY } from "./source.ts";

/** Every key at the top of the file. */
export const TOP_KEYS = ["channels", "events", "agents", VERSION_KEY, ...keysOf(GENERAL)];

const NO_VARIABLES: Env = () => undefined;
const MAX_PROBLEMS = 30;
const MAX_CHANNELS = 100;

/** Finds, reads and validates the configuration. Never throws: whatever is wrong is in `problems`. */
export function loadConfig(location: ConfigLocation, env: Env = processEnv): Config {
  const path = findConfig(location, env);
  const files = [ownConfigFile(location), ...path ? [path, secretsFile(path)] : []];
  const stamps = Object.fromEntries(files.map((file) => [file, stampOf(file)]));
  const config = { ...readConfig(path, env), stamps };
  const stray = path === files[0] && exists(path) ? undefined : misnamedCopyOf(files[0]);
  if (stray) config.problems.push({ scope: "channel", text: `${stray} is not read: rename it to ${files[0]}` });
  return config;
}

function readConfig(path: string | undefined, env: Env): Config {
  const standIn = standInFor(env);
  if (path === undefined) return interpret({}, NO_VARIABLES, [], standIn);
  try {
    const { root, text, duplicates } = readDocument(path, env);
    // More likely a save that failed than a wish for the defaults.
    if (text.trim() === "") throw new Error("it is empty");
    const problems = duplicates.map((text): Problem => ({ scope: "setting", text }));
    return { ...interpret(root, variablesOf(path), problems, standIn), path };
  } catch (error) {
    const text = `Cannot use ${path}: ${(error as Error).message}. Until it is fixed, alerts go to the ${standIn} only`;
    return { ...interpret({}, NO_VARIABLES, [{ scope: "file", text }], standIn), path };
  }
}

/** The channel that a session's alerts go to when no other can be used. */
export function defaultChannel(env: Env): ChannelConfig {
  return interpret({}, NO_VARIABLES, [], standInFor(env)).channels[0];
}

/** The type of that channel: a banner where one can be seen, and otherwise the session's terminal. */
export function standInFor(env: Env): "desktop" | "terminal" {
  const isRemote = env("SSH_TTY") ?? env("SSH_CONNECTION");
  const hasOwnDesktop = ["darwin", "windows"].includes(Deno.build.os) || env("WSL_DISTRO_NAME") ||
    env("DBUS_SESSION_BUS_ADDRESS");
  return env("DISPLAY") || env("WAYLAND_DISPLAY") || (hasOwnDesktop && !isRemote) ? "desktop" : "terminal";
}

/** Validates a parsed file and fills in the defaults, adding to `problems`. `standIn` serves if no channel can. */
export function interpret(root: Section, variables: Env, problems: Problem[] = [], standIn = "desktop"): Config {
  const complain: Complain = (text) => void problems.push({ scope: "setting", text });
  const { known: { channels, events, agents, ...written }, unknown } = sortKeys(root, TOP_KEYS);
  for (const [key] of unknown) {
    const home = findChannel(squash(key)) ? '"channels"' : keysOf(COMMON).includes(key) && "a channel";
    complain(home ? `${quote(key)} belongs inside ${home}` : unknownKey("", key, TOP_KEYS));
  }
  const general = readSettings(GENERAL, expandEach(written, variables, complain), "", complain);
  const context = { events: readEvents(events, "events", complain), general, variables, problems };
  let usable = readChannels(channels, context);
  // Without the folders that were meant to be silent, their alerts would reach the team's chat.
  const meansToIgnore = (written.ignore && written.ignore !== "off") ||
    unknown.some(([key]) => nearest(key, TOP_KEYS) === "ignore");
  if (meansToIgnore && !general.ignore) {
    const text = `ignore must be ${GENERAL.ignore.expects}. Until it is fixed, no alert leaves this machine`;
    problems.unshift({ scope: "channel", text });
    usable = usable.filter(({ reach }) => reach === "desk");
  }
  const allSwitchedOff = entriesOf(channels).length > 0 && !problems.some(({ scope }) => scope === "channel");
  return {
    ...general,
    stamps: {},
    proxyLogins: proxyLoginsIn(variables),
    channels: usable.length > 0 || allSwitchedOff ? usable : [readChannel(standIn, {}, context)!],
    agents: readAgents(agents, complain),
    problems: problems.slice(0, MAX_PROBLEMS),
  };
}

function expandEach(written: Section, variables: Env, complain: Complain): Section {
  const entries = listSettings(GENERAL).map(({ name, default: preset, ifInvalid }) => {
    try {
      // `false` is how people switch off a setting that has no default.
      const isOff = preset === undefined && (written[name] === false || written[name] === "off");
      return [name, isOff ? undefined : expand(written[name], variables)];
    } catch (error) {
      complain(`${name} is ignored: ${(error as Error).message}`);
      return [name, ifInvalid];
    }
  });
  return Object.fromEntries(entries);
}

function readChannels(raw: unknown, context: FileContext): ChannelConfig[] {
  const entries = entriesOf(raw);
  if (raw !== undefined && !isSection(raw)) {
    context.problems.push({ scope: "channel", text: 'channels must be an object, such as { "desktop": {} }' });
  }
  if (entries.splice(MAX_CHANNELS).length > 0) {
    context.problems.push({ scope: "channel", text: `Only the first ${MAX_CHANNELS} channels are used` });
  }
  return entries.flatMap(([name, entry]) => readChannel(name, entry, context) ?? []);
}

function readAgents(raw: unknown, complain: Complain): Config["agents"] {
  const ids = AGENTS.map(({ id }) => id);
  if (raw !== undefined && !isSection(raw)) complain(`agents must be an object, such as { "${ids[0]}": false }`);
  const entries = entriesOf(raw).map(([key, entry]) => {
    const agent = AGENTS.find(({ id, name }) => [id, name].map(squash).includes(squash(key)));
    // Any other name may be one that `beckon notify --agent` uses.
    const likely = !agent && nearest(key, ids);
    if (likely) complain(`Unknown agent ${quote(key)} in agents: did you mean "${likely}"?`);
    return [agent?.id ?? key, readSwitchable(AGENT, entry, `agents.${quote(key).slice(1, -1)}`, complain)];
  });
  return Object.fromEntries(entries);
}
