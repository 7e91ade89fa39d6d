import { agentName } from "../agent_names.ts";
import { isRequest, type Kind } from "../kinds.ts";
import type { Phrases } from "./locales.ts";
import type { Item } from "./message.ts";
import { redact } from "./redact.ts";
import { span } from "./span.ts";

const EMOJI: Record<Kind, string> = {
  approval: "🔔",
  question: "🔔",
  idle: "⏳",
  done: "✅",
  failed: "⚠️",
  session_started: "⚡",
  session_ended: "🏁",
  prompt_submitted: "💬",
  interrupted: "⏹️",
  compacted: "📦",
  subagent_started: "🤖",
  subagent_done: "🤖",
  tool_started: "🔧",
  tool_done: "✓",
};

/** Removes what a terminal would obey, and the marks that turn text around. Line breaks stay. */
export function printable(text: string): string {
  // deno-lint-ignore no-control-regex
  return text.toWellFormed().replace(/[\x00-\x09\x0b-\x1f\x7f-\x9f]/g, " ").replace(
    /[\u202a-\u202e\u2066-\u2069]/g,
    "",
  );
}

/** A name from outside as one redacted line. */
export function clean(name: string): string {
  return printable(redact(name)).replace(/\s+/g, " ").trim();
}

/** `Codex · Approval needed 🔔`. */
export function titleOf({ agent, kind }: Item, phrases: Phrases): string {
  return `${clean(agentName(agent))} · ${phrases.titles[kind]} ${EMOJI[kind]}`;
}

/** The project's folder, from `~` where it lies in a home. */
export function folderOf({ folder = "" }: Pick<Item, "folder">, home: string): string {
  const [path, top] = [folder, home].map((name) => name.replaceAll("\\", "/").replace(/\/+$/, ""));
  return clean(top && `${path}/`.startsWith(`${top}/`) ? "~" + folder.slice(top.length) : folder);
}

/** The name of the project's folder. A home folder is `~`, since its name is the person's. */
export function projectOf(item: Pick<Item, "folder">, home: string): string {
  const folder = item.folder ?? "";
  return /^~[\\/]?$/.test(folderOf(item, home)) ? "~" : clean(folder.split(/[\\/]/).findLast(Boolean) ?? folder);
}

/** `project: name (role)`, with the parts that there are. */
export function labelOf(item: Item, home: string): string {
  const label = [projectOf(item, home), clean(item.name ?? "")].filter(Boolean).join(": ");
  return item.role ? `${label} (${clean(item.role)})`.trim() : label;
}

/** Enough of a session's id to know it by. Every one of dsh's starts with `session-`. */
export function shortSession({ session }: Item): string {
  return [...clean(session).replace(/^session-/, "")].slice(0, 8).join("");
}

/** `asked 5 min ago`, for an alert that is late or may have been answered. */
export function ageOf({ age, kind }: Item, phrases: Phrases): string {
  if (age === undefined) return "";
  const step = age < 60_000 ? 1 : 60;
  const seconds = Math.max(1, Math.round(age / 1000 / step) * step);
  return (isRequest(kind) ? phrases.asked : phrases.ago)(span(seconds, phrases.units));
}
