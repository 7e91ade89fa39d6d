import { agentName } from "../agents/registry.ts";
import { span } from "../base/span.ts";
import { isRequest, type Kind } from "../model/kinds.ts";
import type { Item } from "../model/message.ts";
import { redact } from "../summary/redact.ts";
import type { Phrases } from "./locales.ts";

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

/** A name from outside as one redacted line. */
export function clean(name: string): string {
  return redact(name).replace(/\s+/g, " ").trim();
}

/** The agent's name and the kind, as in `Agent · Approval needed 🔔`. */
export function titleOf({ agent, kind }: Item, phrases: Phrases): string {
  return `${clean(agentName(agent))} · ${phrases.titles[kind]} ${EMOJI[kind]}`;
}

/** The project's folder, from `~` where it lies in a home. */
export function folderOf({ folder = "" }: Pick<Item, "folder">, homeFolder: string): string {
  const [path, top] = [folder, homeFolder].map((name) => name.replaceAll("\\", "/").replace(/\/+$/, ""));
  return clean(top && `${path}/`.startsWith(`${top}/`) ? "~" + folder.slice(top.length) : folder);
}

/** The name of the project's folder. A home folder is `~`, since its name is the person's. */
export function projectOf(item: Pick<Item, "folder">, homeFolder: string): string {
  const folder = item.folder ?? "";
  return /^~[\\/]?$/.test(folderOf(item, homeFolder)) ? "~" : clean(folder.split(/[\\/]/).findLast(Boolean) ?? folder);
}

/** `project: name (role)`, with the parts that there are. */
export function labelOf(item: Item, homeFolder: string): string {
  const label = [projectOf(item, homeFolder), clean(item.name ?? "")].filter(Boolean).join(": ");
  return item.role ? `${label} (${clean(item.role)})`.trim() : label;
}

/** Enough of a session's id to know it by. Some agents start every id with `session-`. */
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
