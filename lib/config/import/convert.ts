import { flag } from "../../base/values.ts";
import { isNotice } from "../../model/kinds.ts";
import { readEditable } from "../edit/draft.ts";
import { isPlaceholder, NOTIFIER_EVENTS } from "../predecessors/words.ts";
import { entryOf } from "../read/channels.ts";
import { isSection, readSettingsFile, type Section } from "../read/document.ts";
import { TOP_KEYS } from "../read/load.ts";
import { parseVariables } from "../read/secrets.ts";
import { quote, sortKeys } from "../read/section.ts";

/** Another notifier's settings, in Beckon's terms. */
export interface Converted {
  /** The notifier that wrote the file. */
  format: string;
  root: Section;
  /** The file's own text, where Beckon can use that as it is. */
  text?: string;
  /** What has no counterpart, and is left out. */
  dropped: string[];
}

/** Reads a predecessor's file, which is told by its content. Throws if it is none of theirs, or is broken. */
export function convert(path: string): Converted {
  const source = readSettingsFile(path);
  if (/^[^{"\n]*PUSHOVER_/im.test(source)) return fromPushoverEnv(source);
  if (/\.env$/i.test(path) && !source.includes("{")) throw new Error("it sets no PUSHOVER_TOKEN and PUSHOVER_USER");
  const { root, text } = readEditable(path);
  if (!("channels" in root) && (isSection(root.claude) || isSection(root.codex))) return fromAnot(root);
  const notifierKey = new RegExp(`"(botToken|${Object.keys(NOTIFIER_EVENTS).join("|")})":`);
  if (notifierKey.test(JSON.stringify(root)) || /-notifier[\\/]config\.json$/.test(path)) return fromNotifier(root);
  if (Object.keys(sortKeys(root, TOP_KEYS).known).length > 0) return { format: "notify.json", root, text, dropped: [] };
  throw new Error("it holds no settings of codex-push-hooks, cc-notify-hooks, codex-notifier or anot");
}

function fromPushoverEnv(text: string): Converted {
  const variables = new Map(Object.entries(parseVariables(text)).map(([name, value]) => [name.toUpperCase(), value]));
  const take = (...names: string[]): string => {
    const name = names.find((name) => variables.get(name)) ?? names[0];
    const value = variables.get(name)?.trim();
    variables.delete(name);
    if (!value) throw new Error(`${name} is not set: add a line ${name}=…`);
    if (isPlaceholder(value)) throw new Error(`${name} still holds the example's text, not your key`);
    if (!/^[\w.-]+$/.test(value)) throw new Error(`${name} must be letters and digits only: check its quotes`);
    return value;
  };
  const pushover = {
    app_token: take("PUSHOVER_TOKEN", "PUSHOVER_APP_TOKEN", "PUSHOVER_API_TOKEN"),
    user_key: take("PUSHOVER_USER", "PUSHOVER_USER_KEY"),
  };
  const dropped = [...variables.keys()].filter((name) => /^PUSHOVER_[A-Z_]+$/.test(name));
  return { format: "pushover.env", root: { channels: { pushover } }, dropped };
}

/** Takes the known keys of an object, and adds the others to `dropped`. */
function pick(raw: unknown, keys: string[], dropped: string[]): Section {
  const { known, unknown } = sortKeys(entryOf(raw ?? {}), keys);
  dropped.push(...unknown.map(([key]) => quote(key)));
  return known;
}

function fromAnot(root: Section): Converted {
  const dropped: string[] = [];
  const { version: _, ...named } = pick(root, ["version", "claude", "codex"], dropped);
  const agents = Object.entries(named).map(([agent, raw]) => {
    // `pretend` only chooses where the agent's icon is shown.
    const { sound } = pick(raw, ["pretend", "sound"], dropped);
    return [agent, { sound }];
  });
  return { format: "anot", root: { agents: Object.fromEntries(agents) }, dropped };
}

function fromNotifier(root: Section): Converted {
  const dropped: string[] = [];
  const { channels, events, ...general } = pick(root, ["locale", "workspace", "events", "channels"], dropped);
  const rename = (raw: unknown): Section =>
    Object.fromEntries(
      Object.entries(pick(raw, Object.keys(NOTIFIER_EVENTS), dropped)).map(([name, it]) => [NOTIFIER_EVENTS[name], it]),
    );
  const global = rename(events);
  // There, every event is on unless it is named. That goes on its own channels, so that one added later stays quiet.
  const unnamed = Object.values(NOTIFIER_EVENTS).filter((kind) => isNotice(kind) && !(kind in global));
  const channel = (raw: unknown, keys: string[], on: boolean): Section => {
    const { enabled = on, events, ...settings } = pick(raw, ["enabled", "events", ...keys], dropped);
    const own = { ...Object.fromEntries(unnamed.map((kind) => [kind, { enabled: true }])), ...rename(events) };
    return { enabled: flag.read(enabled) ?? enabled, ...settings, events: own };
  };
  const { macos, telegram } = pick(channels, ["macos", "telegram"], dropped);
  const converted = {
    desktop: channel(macos, [], true),
    ...(telegram !== undefined && { telegram: channel(telegram, ["bot_token", "chat_id", "server"], false) }),
  };
  return { format: "codex-notifier", root: { channels: converted, events: global, ...general }, dropped };
}
