import { nearest, squash, suggest } from "../../base/suggest.ts";
import { asWord } from "../../base/values.ts";
import { EVENT, type EventConfig } from "../../model/config.ts";
import { ALERT_KINDS, DEFAULT_TOOL_MATCH, isNotice, type Kind, NOTICE_KINDS } from "../../model/kinds.ts";
import { NOTIFIER_EVENTS } from "../predecessors/words.ts";
import { isSection } from "./document.ts";
import { type Complain, isRemark, quote, readSwitchable } from "./section.ts";

/** What one `events` says. A channel's is laid over the global one. */
export type Events = Partial<Record<Kind, Partial<EventConfig>>>;

const KINDS: readonly Kind[] = [...ALERT_KINDS, ...NOTICE_KINDS];
const GROUPS = new Map<string, readonly Kind[]>([
  ["notification", ["approval", "question", "idle"]],
  ["stop", ["done", "failed"]],
  ["all", ALERT_KINDS],
]);

/** The words that can stand in `events`. */
export const EVENT_NAMES = [...KINDS, ...GROUPS.keys()];

const VARIABLES = ["summary", "question", "description", "toolName", "project", "agent"];

/** Reads a list of the kinds to send, or a map of each kind's settings. */
export function readEvents(raw: unknown, path: string, complain: Complain): Events {
  if (raw === undefined) return {};
  if (isSection(raw)) return readMap(raw, path, complain);
  const names: unknown[] = [raw].flat();
  const listed = names.flatMap((name) => kindsNamed(asWord(name), path, complain));
  // A list with nothing but mistakes must not silence the channel.
  if (names.length > 0 && listed.length === 0) return {};
  return Object.fromEntries(KINDS.map((kind) => [kind, { enabled: listed.includes(kind) }]));
}

function readMap(raw: Record<string, unknown>, path: string, complain: Complain): Events {
  const events: Events = {};
  const isGroup = (name: string): number => Number(GROUPS.has(squash(name)));
  // Groups first, so that a kind's own entry wins.
  for (const name of Object.keys(raw).filter((name) => !isRemark(name)).sort((a, b) => isGroup(b) - isGroup(a))) {
    const kinds = kindsNamed(name, path, complain);
    if (kinds.length === 0 || raw[name] === null) continue;
    const entry = readSwitchable(EVENT, raw[name], `${path}.${name}`, complain);
    for (const [, variable] of entry.message?.matchAll(/\{\{\s*(\w+)\s*\}\}/g) ?? []) {
      if (VARIABLES.includes(variable)) continue;
      complain(`Unknown variable ${quote(variable)} in ${path}.${name}.message: ${suggest(variable, VARIABLES)}`);
    }
    for (const kind of kinds) events[kind] = { ...events[kind], ...entry };
  }
  return events;
}

function kindsNamed(name: string, path: string, complain: Complain): readonly Kind[] {
  // Only an alert's name may be spelt loosely: a notice that is on by mistake would flood the channel.
  const kind = KINDS.find((kind) => kind === (isNotice(kind) ? name : squash(name)));
  const kinds = kind ? [kind] : GROUPS.get(squash(name));
  if (kinds) return kinds;
  const renamed = nearest(name, EVENT_NAMES) ?? NOTIFIER_EVENTS[nearest(name, Object.keys(NOTIFIER_EVENTS)) ?? ""];
  complain(`Unknown event ${quote(name)} in ${path}: ${suggest(renamed ?? name, EVENT_NAMES)}`);
  return [];
}

/** One channel's settings for every kind. A notice is on once it is named, unless `enabled` says otherwise. */
export function resolveEvents(global: Events, own: Events): Record<Kind, EventConfig> {
  const entries = KINDS.map((kind) => [kind, {
    enabled: !isNotice(kind) || kind in global || kind in own,
    ...(kind.startsWith("tool_") && { match: new RegExp(DEFAULT_TOOL_MATCH) }),
    ...global[kind],
    ...own[kind],
  }]);
  return Object.fromEntries(entries);
}
