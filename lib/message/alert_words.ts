// The words of one alert.
import { agentName } from "../agents/registry.ts";
import { fit, printable } from "../base/text.ts";
import type { ChannelConfig } from "../model/config.ts";
import type { Item } from "../model/message.ts";
import type { Space } from "./fit.ts";
import { ageOf, clean, dotted, labelOf, needsSessionId, projectOf, sessionEnd } from "./labels.ts";
import type { Phrases } from "./locales.ts";
import { summaryOf } from "./summary.ts";

/** What a channel's words are written with. */
export interface Layout extends Space {
  events: ChannelConfig["events"];
  phrases: Phrases;
  homeFolder: string;
  /** The session's `TZ`. */
  timeZone?: string;
}

/** `[label] summary · details`, in the room that is left beside the title. */
export function shortBody(item: Item, layout: Layout, title = ""): string {
  const { phrases, detail } = layout;
  const label = detail(labelOf(item, layout.homeFolder));
  const { tool, options, questions, session } = detailsOf(item);
  const details = item.kind === "question"
    ? dotted(
      detail(options),
      questions && `${phrases.fields.questions}: ${questions}`,
      session && `${phrases.fields.session} ${session}`,
    )
    : detail(tool);
  const tail = dotted(details, notesOf(item, phrases));
  const summary = fit(filledSummary(item, layout), layout.roomBeside(title, label, tail), layout.measure);
  return dotted(label ? `[${label}] ${summary}` : summary, tail);
}

/** The named parts of the long body. */
export function fieldsOf(item: Item, { phrases, homeFolder, detail }: Layout): { name: string; value: string }[] {
  const values = { project: labelOf(item, homeFolder), event: phrases.titles[item.kind], ...detailsOf(item) };
  return (Object.keys(values) as (keyof typeof values)[]).filter((field) => values[field])
    .map((field) => ({ name: phrases.fields[field], value: detail(values[field]) }));
}

function detailsOf(item: Item): Record<"tool" | "questions" | "options" | "session", string> {
  const { tool = "", questions = 1, options = [] } = item;
  return {
    tool: clean(tool),
    questions: questions > 1 ? String(questions) : "",
    options: options.map(clean).join(" / "),
    session: needsSessionId(item) ? sessionEnd(item) : "",
  };
}

/** Who needs what, to be spoken. */
export function announcement(item: Item, { phrases, homeFolder, detail }: Layout): string {
  const who = [clean(agentName(item.agent)), labelOf(item, homeFolder)].filter(Boolean).join(", ");
  return `${detail(who)}: ${phrases.titles[item.kind]}`;
}

/** What is added after the summary: shells that still run, and the alert's age. */
export function notesOf(item: Item, phrases: Phrases): string {
  return dotted(item.shells && phrases.shells(item.shells), ageOf(item, phrases));
}

/** The summary, or the person's template for it. A template is their own text, so its links stay. */
export function filledSummary(item: Item, { events, phrases, homeFolder, timeZone }: Layout): string {
  const summary = summaryOf(item, phrases, timeZone);
  const template = events[item.kind].message;
  if (!template) return summary;
  const isAboutSubagent = item.kind === "subagent_started" || item.kind === "subagent_done";
  const values = new Map([
    ["summary", summary],
    ["question", summary],
    ["description", (isAboutSubagent && clean(item.role ?? "")) || summary],
    ["toolName", clean(item.tool ?? "")],
    ["project", projectOf(item, homeFolder)],
    ["agent", clean(agentName(item.agent))],
  ]);
  const filled = template.replace(/\{\{\s*(\w+)\s*\}\}/g, (whole, name) => values.get(name) ?? whole);
  return printable(filled).trim() || summary;
}
