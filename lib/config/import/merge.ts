import type { Env } from "../../base/env.ts";
import { listSettings } from "../../base/settings.ts";
import { squash } from "../../base/suggest.ts";
import { asWord } from "../../base/values.ts";
import type { Channel } from "../../channels/kit/channel.ts";
import { GENERAL } from "../../model/config.ts";
import { setValue } from "../edit/edit.ts";
import { isPlaceholder } from "../predecessors/words.ts";
import { channelsIn, entriesOf, entryOf, isDisabled, typeOf, writtenSettings } from "../read/channels.ts";
import { isSection, parseDocument, type Section } from "../read/document.ts";
import { TOP_KEYS } from "../read/load.ts";
import { expand } from "../read/secrets.ts";
import { quote, sortKeys } from "../read/section.ts";
import type { Converted } from "./convert.ts";

/** What taking over one file came to. The lists name settings, never their values. */
export interface Merged {
  text: string;
  added: string[];
  /** Settings that both have, where the person's own stands. */
  kept: string[];
  dropped: string[];
}

/** Adds another notifier's settings to a configuration's text. Nothing that the text sets is changed. */
export function merge(text: string, incoming: Converted, variables: Env): Merged {
  const { known: { channels, ...general }, unknown } = sortKeys(incoming.root, TOP_KEYS);
  const dropped = [...incoming.dropped, ...unknown.map(([key]) => quote(key))];
  const merged: Merged = { text, added: [], kept: [], dropped };
  const entries = entriesOf(channels);
  if (text.trim() === "" && incoming.text !== undefined) {
    const added = [...entries.map(([name]) => `channels.${name}`), ...Object.keys(general)];
    return { ...merged, text: incoming.text, added, dropped: [] };
  }
  // One that cannot be read would switch the person's own phone and chat off.
  if (general.ignore && !GENERAL.ignore.read(general.ignore)) {
    throw new Error(`ignore must be ${GENERAL.ignore.expects}`);
  }
  const { channels: own, ...ownGeneral } = sortKeys(parseDocument(text).root, TOP_KEYS).known;
  const hasChannels = entriesOf(own).length > 0;
  // The desktop was on because no channel was listed, and must not go off because one now is.
  if (!hasChannels && entries.length > 0 && !entries.some(([name, raw]) => typeOf(name, raw)?.type === "desktop")) {
    merged.text = setValue(merged.text, ["channels", "desktop"], {});
  }
  // The other file's events were for its own channels, and must neither silence nor flood those that are here.
  const { events, ...rest } = general;
  for (const [name, raw] of entries) {
    addChannel(merged, name, hasChannels ? withEvents(entryOf(raw), events) : entryOf(raw), variables);
  }
  const scoped = hasChannels && entries.length > 0;
  if (scoped && isSection(events) && merged.added.length === 0) merged.kept.push("events");
  fill(merged, [], ownGeneral, scoped ? rest : general);
  return merged;
}

function withEvents(entry: Section, global: unknown): Section {
  const own = entry.events;
  if (!isSection(own) || !isSection(global)) return { ...entry, events: own ?? global };
  const both = Object.keys(own).filter((kind) => Object.hasOwn(global, kind))
    .map((kind) => [kind, { ...entryOf(global[kind]), ...entryOf(own[kind]) }]);
  return { ...entry, events: { ...global, ...own, ...Object.fromEntries(both) } };
}

function addChannel(merged: Merged, name: string, entry: Section, variables: Env): void {
  const type = typeOf(name, entry);
  if (!type) return void merged.dropped.push(`the channel ${quote(name)}`);
  if (isUnfilled(type, entry)) return;
  const own = channelsIn(parseDocument(merged.text).root);
  const peers = own.filter(([name, raw]) => typeOf(name, raw) === type);
  const twin = peers.find(([, raw]) => destination(type, raw, variables) === destination(type, entry, variables));
  if (twin) return void merged.kept.push(`channels.${twin[0]}`);
  const [blank] = peers.find(([, raw]) => isUnfilled(type, raw)) ?? [];
  if (blank !== undefined) {
    for (const [key, value] of Object.entries({ enabled: true, ...entry })) {
      if (value !== undefined) merged.text = setValue(merged.text, ["channels", blank, key], value);
    }
    return void merged.added.push(`channels.${blank}`);
  }
  const free = freeName(name, own.map(([name]) => name));
  // One of the two may hold a revoked token, so the person chooses.
  const rival = peers.find(([peer, raw]) => peer === name && !isDisabled(raw));
  const value = { ...(free !== name && { type: type.type }), ...entry, ...(rival && { enabled: false }) };
  merged.text = setValue(merged.text, ["channels", free], value);
  merged.added.push(`channels.${free}${rival ? ` (switched off: ${name} has other credentials)` : ""}`);
}

/** `name`, or the first of `name-2`, `name-3` and so on that is not taken. */
export function freeName(name: string, taken: string[]): string {
  let free = name;
  for (let number = 2; taken.map(squash).includes(squash(free)); number++) free = `${name}-${number}`;
  return free;
}

/** Whether an entry is one of an example's: off, and with no credential of the person's in it. */
function isUnfilled(type: Channel, raw: unknown): boolean {
  const written = writtenSettings(type, raw);
  const secrets = listSettings(type.settings).filter(({ required, secret }) => required && secret).map(({ name }) =>
    written[name]
  );
  return isDisabled(raw) && secrets.length > 0 && secrets.every((value) => value === undefined || isPlaceholder(value));
}

/** Where an entry's messages go, as text to compare. */
function destination(type: Channel, raw: unknown, variables: Env): string {
  const written = expand(writtenSettings(type, raw), (name) => variables(name) ?? name) as Section;
  const parts = listSettings(type.settings).filter(({ name, required }) => required || name === "server");
  return parts.map(({ name, default: preset }) => asWord(written[name] ?? preset).replace(/\/+$/, "")).join("\n");
}

function fill(merged: Merged, path: string[], own: Section, incoming: Section): void {
  for (const [key, value] of Object.entries(incoming)) {
    const mine = sortKeys(own, [key]).known[key];
    const name = [...path, key].join(".");
    if (value === undefined || (isSection(value) && Object.keys(value).length === 0)) continue;
    if (isSection(value) && isSection(mine)) fill(merged, [...path, key], mine, value);
    else if (mine !== undefined) merged.kept.push(name);
    else {
      merged.text = setValue(merged.text, [...path, key], value);
      merged.added.push(name);
    }
  }
}
