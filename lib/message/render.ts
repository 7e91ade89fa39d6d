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
const DETAIL_SHARE = 1 / 14;
const DETAIL_RANGE = { min: 100, max: 240 };
/** Set aside for a channel's own markup, a keyword and the mark of a withdrawal. */
const MARKUP_SHARE = 1 / 10;
/** What a Slack header holds, which is the least of all. */
const MAX_TITLE = 150;
const MAX_SPOKEN = 200;

interface Layout {
  style: Style;
  phrases: Phrases;
  homeFolder: string;
  measure: Measure;
  /** Cuts a part that is not the summary. */
  detail(text: string): string;
  /** The room that is left beside these parts. */
  room(...parts: string[]): number;
}

const dotted = (...parts: (string | undefined | false | 0)[]): string => parts.filter(Boolean).join(" · ");

/** Puts a message into words: redacted, then cut to the limit, then escaped. */
export function render(message: Message, style: Style): Words {
  const { limit, escape } = style;
  const measure = measurer(limit, escape);
  const detailRoom = Math.min(DETAIL_RANGE.max, Math.max(DETAIL_RANGE.min, limit.max * DETAIL_SHARE));
  const layout: Layout = {
    style,
    phrases: LOCALES[style.config.locale],
    homeFolder: userHome(),
    measure,
    detail: (text) => fit(text, detailRoom, measure),
    room: (...parts) => limit.max * (1 - MARKUP_SHARE) - measure(parts.join("\n")),
  };
  const shown = style.config.privacy === "minimal" ? withoutWords(message) : message;
  const { kind, fields, ...texts } = shown.type === "alert" ? alertWords(shown.item, layout) : ownWords(shown, layout);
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

function alertWords(item: Item, layout: Layout): Words {
  const { phrases, homeFolder, measure, detail, room } = layout;
  const names = phrases.fields;
  const question = item.kind === "question";
  const title = withWorkspace(titleOf(item, phrases), layout);
  const summary = summaryOf(item, layout);
  const notes = notesOf(item, phrases);
  const options = item.options?.map(clean).join(" / ");
  const fields = [
    [names.project, labelOf(item, homeFolder)],
    [names.event, phrases.titles[item.kind]],
    [names.tool, clean(item.tool ?? "")],
    [names.questions, question && String(item.questions ?? 1)],
    [names.options, question && options],
    [names.session, question ? clean(item.session) : shortSession(item)],
  ].flatMap(([name, value]) => value ? [{ name: name as string, value: detail(value) }] : []);
  const footer = dotted(...[clean(item.model ?? ""), folderOf(item, homeFolder), clean(Deno.hostname())].map(detail));
  const rest = [title, notes, footer, ...fields.map(({ name, value }) => `${name}: ${value}`)];
  return {
    kind: item.kind,
    title,
    short: shortBody(item, layout, title),
    summary: fit(summary, room(title), measure),
    project: detail(projectOf(item, homeFolder)),
    lead: dotted(fit(summary, room(...rest), measure), notes),
    fields,
    footer,
    spoken: fit(`${announce(item, layout)}. ${summary}`, MAX_SPOKEN, measure),
  };
}

function shortBody(item: Item, layout: Layout, title = ""): string {
  const { phrases, detail } = layout;
  const label = detail(labelOf(item, layout.homeFolder));
  const details = item.kind === "question"
    ? dotted(`${phrases.fields.questions}: ${item.questions ?? 1}`, `${phrases.fields.session} ${shortSession(item)}`)
    : detail(clean(item.tool ?? ""));
  const tail = dotted(details, notesOf(item, phrases));
  const summary = fit(summaryOf(item, layout), layout.room(title, label, tail), layout.measure);
  return dotted(label ? `[${label}] ${summary}` : summary, tail);
}

function announce(item: Item, { phrases, homeFolder, detail }: Layout): string {
  const who = [clean(agentName(item.agent)), labelOf(item, homeFolder)].filter(Boolean).join(", ");
  return `${detail(who)}: ${phrases.titles[item.kind]}`;
}

function notesOf(item: Item, phrases: Phrases): string {
  return dotted(item.shells && phrases.shells(item.shells), ageOf(item, phrases));
}

// The agent's words were redacted before they were stored. A template is the person's own, so its links stay.
function summaryOf(item: Item, { style, phrases, homeFolder }: Layout): string {
  const given = printable(item.summary ?? "").trim();
  const summary = given || (item.subject ? phrases.subjects[item.subject] : phrases.summaries[item.kind]);
  const template = style.events[item.kind].message;
  if (!template) return summary;
  const values = new Map([
    ["summary", summary],
    ["question", summary],
    ["description", summary],
    ["toolName", clean(item.tool ?? "")],
    ["project", projectOf(item, homeFolder)],
    ["agent", clean(agentName(item.agent))],
  ]);
  const filled = template.replace(/\{\{\s*(\w+)\s*\}\}/g, (whole, name) => values.get(name) ?? whole);
  return printable(filled).trim() || summary;
}

function ownWords(message: Exclude<Message, { type: "alert" }>, layout: Layout): Words {
  const { phrases, homeFolder, measure, detail } = layout;
  const fixedHeadings = { test: "TEST", trouble: phrases.trouble };
  const heading = message.type === "digest" ? phrases.digest(message.items.length) : fixedHeadings[message.type];
  const title = withWorkspace(`Beckon · ${heading} ${message.type === "trouble" ? "⚠️" : "🔔"}`, layout);
  const footer = detail(clean(Deno.hostname()));
  const room = layout.room(title, footer);
  const text = message.type === "digest"
    ? digestText(message.items, { phrases, homeFolder, room, measure, body: (item) => shortBody(item, layout) })
    : fit(message.type === "test" ? phrases.test : printable(message.text), room, measure);
  const sentences = message.type === "digest" ? new Set(message.items.map((item) => announce(item, layout))) : [text];
  const spoken = fit([`Beckon: ${heading}`, ...sentences].join(". "), MAX_SPOKEN, measure);
  return { kind: message.type, title, short: text, summary: text, project: "", lead: text, fields: [], footer, spoken };
}

function withWorkspace(title: string, { style: { workspace }, measure }: Layout): string {
  return fit(workspace ? `${title} [${clean(workspace)}]` : title, MAX_TITLE, measure);
}
