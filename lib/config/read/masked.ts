import { formatHours } from "../../base/time.ts";
import { settingsOf } from "../../base/settings.ts";
import { findChannel } from "../../channels/registry.ts";
import type { ChannelConfig, Config } from "../../model/config.ts";
import { isNotice, type Kind } from "../../model/kinds.ts";
import type { Section } from "./document.ts";
import type { Listed } from "./listed.ts";

const MASK = "***";

/** The settings in force, in the file's own form, with the defaults filled in and no credential. */
export function masked(config: Config, listed: Listed[]): Section {
  const unused = listed.filter(({ state }) => state !== "on").map(({ name }) => [name, { enabled: false }]);
  const used = config.channels.map((channel) => {
    const written = listed.find(({ name }) => name === channel.name)?.written ?? {};
    return [channel.name, maskedChannel(channel, written)];
  });
  return {
    channels: Object.fromEntries([...used, ...unused.filter(([name]) => !used.some(([on]) => on === name))]),
    agents: config.agents,
    completion: config.completion,
    min_turn_seconds: config.minTurn,
    rate_limit: config.rateLimit,
    away_after: config.awayAfter,
    quiet_hours: config.quietHours && formatHours(config.quietHours),
    locale: config.locale,
    privacy: config.privacy,
    workspace: config.workspace,
    proxy: withoutLogin(config.proxy),
  };
}

function maskedChannel(channel: ChannelConfig, written: Section): Section {
  const { type, delay, when, burst, retry, withdraw } = channel;
  const settings = settingsOf(findChannel(type)!).map(({ name, secret }) => {
    const value = channel.settings[name];
    // Whatever was put in secrets.env is a secret to its owner.
    const hidden = secret || JSON.stringify(written[name] ?? "").includes("${");
    return [name, hidden && value !== undefined ? MASK : withoutLogin(value)];
  });
  const common = { when, burst: burst === Infinity ? 0 : burst, retry, withdraw, events: eventsOf(channel) };
  return { type, enabled: true, delay, ...Object.fromEntries(settings), ...common };
}

/** A list of the kinds where that says it all, and else a map of what differs from the defaults. */
function eventsOf({ events }: ChannelConfig): unknown {
  const entries = Object.entries(events);
  const on = entries.filter(([, { enabled }]) => enabled);
  if (on.every(([, { message, match }]) => !message && !match)) return on.map(([kind]) => kind);
  const differing = entries.filter(([kind, { enabled, message }]) =>
    isNotice(kind as Kind) ? enabled : !enabled || message
  );
  return Object.fromEntries(differing.map(([kind, event]) => [kind, { ...event, match: event.match?.source }]));
}

/** A value, without the login and the query if it is an address. */
export function withoutLogin(value: unknown): unknown {
  return typeof value === "string"
    ? value.replace(/:\/\/.*@/, `://${MASK}@`).replace(/(:\/\/.*\?).+/, `$1${MASK}`)
    : value;
}
