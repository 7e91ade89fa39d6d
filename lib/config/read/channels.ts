import type { Env } from "../../base/env.ts";
import { keysOf, type Values } from "../../base/settings.ts";
import { nearest, squash, suggest } from "../../base/suggest.ts";
import { asWord, flag } from "../../base/values.ts";
import type { Channel } from "../../channels/kit/channel.ts";
import { CHANNELS, findChannel } from "../../channels/registry.ts";
import { type ChannelConfig, COMMON, type GENERAL, type Problem } from "../../model/config.ts";
import { isSection, type Section } from "./document.ts";
import { type Events, readEvents, resolveEvents } from "./events.ts";
import { expand } from "./secrets.ts";
import { isRemark, quote, readSettings, sortKeys, unknownKey } from "./section.ts";

/** What a channel takes from the rest of its file. */
export interface FileContext {
  events: Events;
  general: Values<typeof GENERAL>;
  variables: Env;
  problems: Problem[];
}

/** The names and entries in `channels` or `agents`. */
export function entriesOf(section: unknown): [string, unknown][] {
  return isSection(section) ? Object.entries(section).filter(([name]) => !isRemark(name)) : [];
}

export function channelsIn(root: Section): [string, unknown][] {
  return entriesOf(sortKeys(root, ["channels"]).known.channels);
}

/** A channel's entry as an object, for which a bare `true` or `false` may stand. */
export function entryOf(raw: unknown): Section {
  return isSection(raw) ? raw : { enabled: raw ?? false };
}

/** The type that an entry names, by its `type` or else by its key. */
export function typeOf(name: string, raw: unknown): Channel | undefined {
  return findChannel(squash(asWord(sortKeys(entryOf(raw), ["type"]).known.type ?? name)));
}

export function isDisabled(raw: unknown): boolean {
  return flag.read(sortKeys(entryOf(raw), ["enabled"]).known.enabled) === false;
}

/** What an entry sets, as it is written: before `${NAME}`, validation and defaults. */
export function writtenSettings(type: Channel, raw: unknown): Section {
  return sortKeys(entryOf(raw), channelKeys(type)).known;
}

function channelKeys(type: Channel): string[] {
  return [...keysOf(type.settings), "type", "events", ...keysOf(COMMON)];
}

/** Reads one entry of `channels`. Gives nothing for one that is off, which is not validated, or cannot be used. */
export function readChannel(name: string, raw: unknown, context: FileContext): ChannelConfig | undefined {
  if (isDisabled(raw)) return;
  const faults: string[] = [];
  const channel = validate(name, raw, context, faults);
  if (faults.length === 0) return channel;
  const text = `The channel ${quote(name)} is not used. ${faults.slice(0, 5).join(". ").replaceAll("?.", "?")}`;
  context.problems.push({ scope: "channel", text });
}

function validate(name: string, raw: unknown, context: FileContext, faults: string[]): ChannelConfig | undefined {
  const path = `channels.${quote(name).slice(1, -1)}`;
  const complain = (text: string): void => void context.problems.push({ scope: "setting", text });
  const type = typeOf(name, raw);
  if (!type) return void faults.push(unknownType(name, entryOf(raw)));
  if (!isSection(raw) && flag.read(raw) !== true) return void faults.push(`${path} must be an object, in { }`);
  const keys = channelKeys(type);
  const { known: { events, ...written }, unknown } = sortKeys(entryOf(raw), keys);
  for (const [key, value] of unknown) {
    const meant = criticalKey(key, value, keys);
    if (meant && (meant === "projects" || !(meant in written))) faults.push(unknownKey(path, key, keys, meant));
    else complain(unknownKey(path, key, keys));
  }
  for (const key of Object.keys(written).filter((key) => /^(\$[A-Z_]+|%[A-Z_]+%)$/.test(asWord(written[key])))) {
    complain(`${path}.${key} is taken as it is: to read a variable, write \${NAME}`);
  }
  let known: Section;
  try {
    known = expand(written, context.variables) as Section;
  } catch (error) {
    return void faults.push((error as Error).message);
  }
  const common = readSettings(COMMON, known, path, complain);
  if (common.enabled === false) return;
  if ("enabled" in known && !common.enabled) faults.push("It is not clear whether it should be on");
  if ("projects" in known && !common.projects?.length) faults.push("It is not clear which projects it should take");
  // People write `"sound": false`, as they do for an agent.
  const sound = typeof known.sound === "boolean" ? (known.sound ? undefined : "none") : known.sound;
  const ceiling = type.ceiling ?? Infinity;
  return {
    ...common,
    name,
    type: type.type,
    reach: type.local ? "desk" : type.program ? "program" : "remote",
    enabled: true,
    delay: common.delay ?? type.delay,
    burst: Math.min((common.burst ?? (type.unlimited ? 0 : context.general.burst)) || Infinity, ceiling),
    ceiling,
    retry: common.retry ?? context.general.retry,
    events: resolveEvents(context.events, readEvents(events, `${path}.events`, complain)),
    settings: readSettings(type.settings, { ...known, sound }, path, (fault) => faults.push(fault)),
  };
}

/**
 * The key that an unknown one stands for, where ignoring it would send messages astray: to a hosted service in place of
 * the person's own server, on a channel that was meant to be off, or from projects that it was not meant to take.
 */
function criticalKey(key: string, value: unknown, keys: string[]): string | undefined {
  const likely = nearest(key, keys);
  if (/^disabled?$/i.test(key)) return flag.read(value) === false ? undefined : "enabled";
  if (likely === "enabled") return flag.read(value) === true ? undefined : likely;
  if (likely === "projects" || /^(ignore|exclude|include|folder|repo)[sd]?$/i.test(key)) return "projects";
  const isServer = likely === "server" || /^(base|server|api)?(url|uri|host|endpoint|address)$/.test(squash(key));
  return isServer && keys.includes("server") ? "server" : undefined;
}

function unknownType(name: string, entry: Section): string {
  const types = CHANNELS.map(({ type }) => type);
  const given = sortKeys(entry, ["type"]).known.type;
  if (given !== undefined) return `Unknown type ${quote(asWord(given))}: ${suggest(asWord(given), types)}`;
  return `It needs a "type", or a name that is one: ${suggest(name, types)}`;
}
