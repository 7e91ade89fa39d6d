import { listSettings, type Settings } from "../../base/settings.ts";
import { asWord } from "../../base/values.ts";
import { findChannel } from "../../channels/registry.ts";
import { type ChannelConfig, COMMON, type Config, EVENT, GENERAL } from "../../model/config.ts";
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
    ...inFileForm(GENERAL, config),
  };
}

function maskedChannel(channel: ChannelConfig, written: Section): Section {
  const settings = inFileForm(findChannel(channel.type)!.settings, channel.settings, written);
  return { type: channel.type, ...inFileForm(COMMON, channel), ...settings, events: eventsOf(channel) };
}

function inFileForm(settings: Settings, values: object, written: Section = {}): Section {
  const entries = listSettings(settings).map(({ name, field, secret, write }) => {
    const value = (values as Section)[field];
    // Whatever was put in secrets.env is a secret to its owner.
    const hidden = secret || asWord(written[name]).includes("${");
    return [name, value === undefined ? undefined : hidden ? MASK : withoutLogin(write ? write(value) : value)];
  });
  return Object.fromEntries(entries);
}

/** A list of the kinds where that says it all, and else a map of what differs from the defaults. */
function eventsOf({ events }: ChannelConfig): unknown {
  const entries = Object.entries(events);
  const on = entries.filter(([, { enabled }]) => enabled);
  if (on.every(([, { message, match }]) => !message && !match)) return on.map(([kind]) => kind);
  const differing = entries.filter(([kind, { enabled, message }]) =>
    isNotice(kind as Kind) ? enabled : !enabled || message
  );
  return Object.fromEntries(differing.map(([kind, event]) => [kind, inFileForm(EVENT, event)]));
}

/** A value, without the login and the query if it is an address. */
export function withoutLogin(value: unknown): unknown {
  return typeof value === "string"
    ? value.replace(/:\/\/.*@/, `://${MASK}@`).replace(/(:\/\/.*\?).+/, `$1${MASK}`)
    : value;
}
