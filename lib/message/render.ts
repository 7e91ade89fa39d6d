import { userHome } from "../base/env.ts";
import { fit, printable } from "../base/text.ts";
import type { ChannelConfig, Config } from "../model/config.ts";
import type { Kind } from "../model/kinds.ts";
import type { Item, Message } from "../model/message.ts";
import { announcement, fieldsOf, filledSummary, type Layout, notesOf, shortBody } from "./alert_words.ts";
import { digestText } from "./digest.ts";
import { type Limit, spaceWithin } from "./fit.ts";
import { clean, dotted, folderOf, projectOf, titleOf } from "./labels.ts";
import { LOCALES } from "./locales.ts";

/** A message in words. A channel uses `title` with either `short`, or `lead`, `fields` and `footer`. */
export interface Words {
  kind: Kind | "digest" | "test" | "trouble";
  title: string;
  /** The short body: `[project] summary · tool`. */
  short: string;
  /** The summary alone. */
  summary: string;
  project: string;
  /** This machine's name. Like the project, it is empty under minimal privacy. */
  host: string;
  /** The long body's first line. */
  lead: string;
  fields: { name: string; value: string }[];
  /** `model · folder · host`. */
  footer: string;
  /** Who needs what, as sentences to be spoken. */
  spoken: string;
}

/** How one channel wants its words. */
export interface Style {
  config: Pick<Config, "locale" | "privacy">;
  events: ChannelConfig["events"];
  /** Added to the title as `[label]`. */
  workspace?: string;
  limit: Limit;
  escape(text: string): string;
}

/** What a Slack header holds, which is the least of all. */
const MAX_TITLE = 150;
const MAX_SPOKEN = 200;

/** What every message of a channel carries. */
interface Frame extends Layout {
  host: string;
  workspace?: string;
}

/** Puts a message into words: redacted, then cut to the limit, then escaped. */
export function render(message: Message, { config, events, workspace, limit, escape }: Style): Words {
  const minimal = config.privacy === "minimal";
  const space = spaceWithin(limit, escape);
  const host = minimal ? "" : space.detail(clean(Deno.hostname()));
  const [phrases, timeZone] = [LOCALES[config.locale], message.place.env.TZ];
  const frame = { ...space, events, phrases, homeFolder: userHome(), timeZone, host, workspace };
  const shown = minimal ? withoutPrivateWords(message) : message;
  const { kind, fields, ...texts } = shown.type === "alert" ? alertWords(shown.item, frame) : ownWords(shown, frame);
  return {
    ...Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, escape(text)])) as typeof texts,
    kind,
    fields: fields.map(({ name, value }) => ({ name, value: escape(value) })),
  };
}

/** The long body as lines of text. `bold` marks up a field's name. */
export function longBody({ lead, fields, footer }: Words, bold = (name: string) => name): string {
  const list = fields.map(({ name, value }) => `${bold(name)}: ${value}`).join("\n");
  return [lead, list, footer].filter(Boolean).join("\n\n");
}

/** The fields that stay are listed, so that a new one is private until it is added here. */
function withoutPrivateWords(message: Message): Message {
  const bare = (item: Item): Item => {
    const { id, agent, session, kind, raisedAt, age, model, tool, role } = item;
    const { subject, questions, shells, failure, resetsAt, runs, fromScript } = item;
    const counts = { questions, shells, resetsAt, runs };
    return { id, agent, session, kind, raisedAt, age, model, tool, role, subject, failure, fromScript, ...counts };
  };
  if (message.type === "alert") return { ...message, item: bare(message.item) };
  return message.type === "digest" ? { ...message, items: message.items.map(bare) } : message;
}

function alertWords(item: Item, frame: Frame): Words {
  const { phrases, homeFolder, host, measure, detail, roomBeside } = frame;
  const title = withWorkspace(titleOf(item, phrases), frame);
  const summary = filledSummary(item, frame);
  const notes = notesOf(item, phrases);
  const fields = fieldsOf(item, frame);
  const footer = dotted(detail(clean(item.model ?? "")), detail(folderOf(item, homeFolder)), host);
  const rest = [title, notes, footer, ...fields.map(({ name, value }) => `${name}: ${value}`)];
  return {
    kind: item.kind,
    title,
    short: shortBody(item, frame, title),
    summary: fit(summary, roomBeside(title), measure),
    project: detail(projectOf(item, homeFolder)),
    host,
    lead: dotted(fit(summary, roomBeside(...rest), measure), notes),
    fields,
    footer,
    spoken: fit(`${announcement(item, frame)}. ${summary}`, MAX_SPOKEN, measure),
  };
}

/** The words of a message that Beckon sends in its own name. */
function ownWords(message: Exclude<Message, { type: "alert" }>, frame: Frame): Words {
  const { phrases, host, measure } = frame;
  const fixedHeadings = { test: "TEST", trouble: phrases.trouble };
  const heading = message.type === "digest" ? phrases.digest(message.items.length) : fixedHeadings[message.type];
  const title = withWorkspace(`Beckon · ${heading} ${message.type === "trouble" ? "⚠️" : "🔔"}`, frame);
  const room = frame.roomBeside(title, host);
  const text = message.type === "digest"
    ? digestText(message.items, room, frame)
    : fit(message.type === "test" ? phrases.test : printable(message.text), room, measure);
  const sentences = message.type === "digest"
    ? new Set(message.items.map((item) => announcement(item, frame)))
    : [text];
  const spoken = fit([`Beckon: ${heading}`, ...sentences].join(". "), MAX_SPOKEN, measure);
  const bodies = { short: text, summary: text, lead: text };
  return { kind: message.type, title, ...bodies, project: "", host, fields: [], footer: host, spoken };
}

function withWorkspace(title: string, { workspace, measure }: Frame): string {
  return fit(workspace ? `${title} [${clean(workspace)}]` : title, MAX_TITLE, measure);
}
