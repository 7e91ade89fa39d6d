import { agentName } from "../agents/registry.ts";
import { userHome } from "../base/env.ts";
import { fit, type Measure, printable } from "../base/text.ts";
import type { ChannelConfig, Config } from "../model/config.ts";
import type { Kind } from "../model/kinds.ts";
import type { Item, Message } from "../model/message.ts";
import { digestText } from "./digest.ts";
import { type Limit, measurer } from "./fit.ts";
import { ageOf, clean, folderOf, labelOf, projectOf, shortSession, titleOf } from "./labels.ts";
import { LOCALES, type Phrases } from "./locales.ts";

/** A message in words. A channel uses `title` with either `short`, or `lead`, `fields` and `footer`. */
export interface Words {
  kind: Kind | "digest" | "test" | "trouble";
  title: string;
  /** The short body: `[project] summary · tool`. */
  short: string;
  /** The summary alone. */
  summary: string;
  project: string;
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

/** Each part but the summary gets at most this share of the limit, so that together they leave it room. */
const SIDE_SHARE = 1 / 14;
const SIDE_RANGE = { min: 100, max: 240 };
/** Set aside for a channel's own markup, a keyword and the mark of a withdrawal. */
const MARKUP_SHARE = 1 / 10;
/** What a Slack header holds, which is the least of all. */
const MAX_TITLE = 150;
const MAX_SPOKEN = 200;

interface Page {
  style: Style;
  phrases: Phrases;
  home: string;
  measure: Measure;
  /** Cuts a part that is not the summary. */
  side(text: string): string;
  /** The room that is left beside these parts. */
  room(...parts: string[]): number;
}

const dotted = (...parts: (string | undefined | false | 0)[]): string => parts.filter(Boolean).join(" · ");

/** Puts a message into words: redacted, then cut to the limit, then escaped. */
export function render(message: Message, style: Style): Words {
  const { limit, escape } = style;
  const measure = measurer(limit, escape);
  const sideRoom = Math.min(SIDE_RANGE.max, Math.max(SIDE_RANGE.min, limit.max * SIDE_SHARE));
  const page: Page = {
    style,
    phrases: LOCALES[style.config.locale],
    home: userHome(),
    measure,
    side: (text) => fit(text, sideRoom, measure),
    room: (...parts) => limit.max * (1 - MARKUP_SHARE) - measure(parts.join("\n")),
  };
  const shown = style.config.privacy === "minimal" ? withoutWords(message) : message;
  const { kind, fields, ...texts } = shown.type === "alert" ? alertWords(shown.item, page) : ownWords(shown, page);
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

// An agent makes a session's name from the prompt, so that tells as much as a summary.
function withoutWords(message: Message): Message {
  const bare = (item: Item): Item => ({ ...item, summary: undefined, options: undefined, name: undefined });
  if (message.type === "alert") return { ...message, item: bare(message.item) };
  return message.type === "digest" ? { ...message, items: message.items.map(bare) } : message;
}

function alertWords(item: Item, page: Page): Words {
  const { phrases, home, measure, side, room } = page;
  const names = phrases.fields;
  const question = item.kind === "question";
  const title = withWorkspace(titleOf(item, phrases), page);
  const summary = summaryOf(item, page);
  const notes = notesOf(item, phrases);
  const options = item.options?.map(clean).join(" / ");
  const fields = [
    [names.project, labelOf(item, home)],
    [names.event, phrases.titles[item.kind]],
    [names.tool, clean(item.tool ?? "")],
    [names.questions, question && String(item.questions ?? 1)],
    [names.options, question && options],
    [names.session, question ? clean(item.session) : shortSession(item)],
  ].flatMap(([name, value]) => value ? [{ name: name as string, value: side(value) }] : []);
  const footer = dotted(...[clean(item.model ?? ""), folderOf(item, home), clean(Deno.hostname())].map(side));
  const rest = [title, notes, footer, ...fields.map(({ name, value }) => `${name}: ${value}`)];
  return {
    kind: item.kind,
    title,
    short: shortBody(item, page, title),
    summary: fit(summary, room(title), measure),
    project: side(projectOf(item, home)),
    lead: dotted(fit(summary, room(...rest), measure), notes),
    fields,
    footer,
    spoken: fit(`${announce(item, page)}. ${summary}`, MAX_SPOKEN, measure),
  };
}

function shortBody(item: Item, page: Page, title = ""): string {
  const { phrases, side } = page;
  const label = side(labelOf(item, page.home));
  const details = item.kind === "question"
    ? dotted(`${phrases.fields.questions}: ${item.questions ?? 1}`, `${phrases.fields.session} ${shortSession(item)}`)
    : side(clean(item.tool ?? ""));
  const tail = dotted(details, notesOf(item, phrases));
  const summary = fit(summaryOf(item, page), page.room(title, label, tail), page.measure);
  return dotted(label ? `[${label}] ${summary}` : summary, tail);
}

function announce(item: Item, { phrases, home, side }: Page): string {
  const who = [clean(agentName(item.agent)), labelOf(item, home)].filter(Boolean).join(", ");
  return `${side(who)}: ${phrases.titles[item.kind]}`;
}

function notesOf(item: Item, phrases: Phrases): string {
  return dotted(item.shells && phrases.shells(item.shells), ageOf(item, phrases));
}

// The agent's words were redacted before they were stored. A template is the person's own, so its links stay.
function summaryOf(item: Item, { style, phrases, home }: Page): string {
  const given = printable(item.summary ?? "").trim();
  const summary = given || (item.subject ? phrases.subjects[item.subject] : phrases.summaries[item.kind]);
  const template = style.events[item.kind].message;
  if (!template) return summary;
  const values = new Map([
    ["summary", summary],
    ["question", summary],
    ["description", summary],
    ["toolName", clean(item.tool ?? "")],
    ["project", projectOf(item, home)],
    ["agent", clean(agentName(item.agent))],
  ]);
  const filled = template.replace(/\{\{\s*(\w+)\s*\}\}/g, (whole, name) => values.get(name) ?? whole);
  return printable(filled).trim() || summary;
}

function ownWords(message: Exclude<Message, { type: "alert" }>, page: Page): Words {
  const { phrases, home, measure, side } = page;
  const heading = message.type === "digest"
    ? phrases.digest(message.items.length)
    : message.type === "test"
    ? "TEST"
    : phrases.trouble;
  const title = withWorkspace(`Beckon · ${heading} ${message.type === "trouble" ? "⚠️" : "🔔"}`, page);
  const footer = side(clean(Deno.hostname()));
  const room = page.room(title, footer);
  const text = message.type === "digest"
    ? digestText(message.items, { phrases, home, room, measure, body: (item) => shortBody(item, page) })
    : fit(message.type === "test" ? phrases.test : printable(message.text), room, measure);
  const sentences = message.type === "digest" ? new Set(message.items.map((item) => announce(item, page))) : [text];
  const spoken = fit([`Beckon: ${heading}`, ...sentences].join(". "), MAX_SPOKEN, measure);
  return { kind: message.type, title, short: text, summary: text, project: "", lead: text, fields: [], footer, spoken };
}

function withWorkspace(title: string, { style: { workspace }, measure }: Page): string {
  return fit(workspace ? `${title} [${clean(workspace)}]` : title, MAX_TITLE, measure);
}
