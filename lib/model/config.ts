// The configuration's settings, and the types that follow from them. A channel's own are in its module.
import { folderPatterns } from "../base/folder_patterns.ts";
import { optional, preset, type Values } from "../base/settings.ts";
import type { Stamps } from "../base/stamps.ts";
import { formatHours, parseHours } from "../base/time.ts";
import { asWord, choice, flag, number, parsed, regularExpression, seconds, text, type Value } from "../base/values.ts";
import type { Kind } from "./kinds.ts";

const perMinute: Value<number> = {
  ...number(0, Number.MAX_SAFE_INTEGER),
  write: (count) => count === Infinity ? 0 : count,
  expects: "a whole number of messages a minute, or 0 for no limit",
};

const hours = { ...parsed(parseHours, 'a span such as "23:00-07:00"'), write: formatHours };

const proxy = parsed((text) => {
  const url = text.includes("://") ? text : `http://${text}`;
  return /^(https?|socks5h?):/i.test(url) && URL.canParse(url) ? url : undefined;
}, 'an address such as "http://proxy.example:8080"');

const languages = choice("en", "ko", "zh");
const locale = { ...languages, read: (written: unknown) => languages.read(asWord(written).split(/[-_]/)[0]) ?? "en" };

/** `false` and "off" stand for the value that switches the setting off. */
function orOff<T>(value: Value<T>, off: NoInfer<T>): Value<T> {
  return { ...value, read: (written) => flag.read(written) === false ? off : value.read(written) };
}

/** The file's own settings, apart from `channels`, `events` and `agents`. */
export const GENERAL = {
  completion: preset(choice("turn", "task"), "turn", {
    description: "Announce every turn, or only those marked by beckon task",
  }),
  minTurn: preset(seconds(), 0, { name: "min_turn_seconds", description: "Do not announce turns shorter than this" }),
  rateLimit: preset(seconds(), 10, {
    name: "rate_limit",
    description: "Least seconds between one session's alerts of one kind on a channel",
  }),
  burst: preset(perMinute, 5, { description: "Messages a minute on a channel, beyond which one digest is sent" }),
  retry: preset(flag, true, { description: "Try again when a message did not arrive" }),
  awayAfter: preset(seconds(), 120, { name: "away_after", description: "Idle seconds after which you count as away" }),
  watching: preset(orOff(seconds(), 0), 45, {
    description: "Seconds after your last input for which you count as watching the session in front. 0 is off",
  }),
  headless: preset(orOff(choice("all", "failures", "off"), "off"), "all", {
    description: "Which headless runs are announced",
  }),
  ignore: optional(folderPatterns, { description: "Folders whose sessions are never announced" }),
  quietHours: optional(hours, { name: "quiet_hours", description: "The local hours in which nothing is sent" }),
  locale: preset(locale, "en", { description: "The language of the messages" }),
  // Whoever set it to something unreadable wanted more privacy, not less.
  privacy: preset(choice("normal", "minimal"), "normal", {
    description: "minimal sends no summary, project, folder or host",
    ifInvalid: "minimal",
  }),
  workspace: optional(text, { description: "A label added to the titles of remote messages" }),
  proxy: optional(proxy, { description: "The proxy for all requests" }),
};

/** The settings of every channel, apart from `type` and `events`. */
export const COMMON = {
  enabled: optional(flag, { description: "On unless false" }),
  delay: optional(seconds(), { description: "Seconds that an alert must stay open before it is sent here" }),
  when: preset(choice("always", "away"), "always", {
    description: "away holds it until the machine is idle or locked",
  }),
  projects: optional(folderPatterns, { description: "The folders whose sessions this channel takes" }),
  burst: optional(perMinute, { description: GENERAL.burst.description }),
  retry: optional(flag, { description: GENERAL.retry.description }),
  withdraw: preset(flag, true, { description: "Take the message back when the alert ends" }),
};

/** The settings of one kind of alert or notice. */
export const EVENT = {
  enabled: COMMON.enabled,
  message: optional(text, {
    description: "Replaces the summary. Takes {{summary}}, {{project}}, {{agent}} and others",
  }),
  match: optional(regularExpression, { description: "For tool notices: a pattern that the tool's name must contain" }),
};

/** The settings of one agent. */
export const AGENT = {
  enabled: preset(flag, true, { description: "false silences this agent" }),
  sound: preset(flag, true, { description: "Play a sound with its banners" }),
  icon: preset(flag, true, { description: "Show its icon on its banners" }),
};

/** One kind's settings on one channel, after the channel's overrides. */
export type EventConfig = Partial<Values<typeof EVENT>> & { enabled: boolean };

/** One enabled, valid channel, with every default filled in. */
export interface ChannelConfig extends Values<typeof COMMON> {
  /** Its key in the file. */
  name: string;
  /** Its type in the registry, never an alias. */
  type: string;
  /** Who gets its messages: the person at this machine, the person anywhere, or a program. */
  reach: "desk" | "remote" | "program";
  /** Seconds. */
  delay: number;
  /** Messages a minute: never above `ceiling`, and Infinity where there is no limit. */
  burst: number;
  /** The service's own limit of messages a minute, or Infinity. */
  ceiling: number;
  retry: boolean;
  events: Record<Kind, EventConfig>;
  /** The values of the type's own settings. */
  settings: Record<string, unknown>;
}

/** Something wrong in the configuration. The text holds no credential. */
export interface Problem {
  /** `file`: nothing could be used. `channel`: that channel is disabled. `setting`: that one setting is ignored. */
  scope: "file" | "channel" | "setting";
  /** What is wrong and what to do. */
  text: string;
}

/** The configuration as the rest of Beckon uses it. */
export interface Config extends Values<typeof GENERAL> {
  /** The file that was read, if there is one. */
  path?: string;
  /** The files that it depends on, as they were just before they were read. */
  stamps: Stamps;
  /** The proxies with a login in secrets.env. Each serves the sessions that have its address. */
  proxyLogins: string[];
  channels: ChannelConfig[];
  agents: Partial<Record<string, Values<typeof AGENT>>>;
  problems: Problem[];
}
