import { agentName } from "../agents/registry.ts";
import { span } from "../base/span.ts";
import { cut, printable } from "../base/text.ts";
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

/** How many characters of a session's id are shown, and how many of each other part of a label. */
const SESSION_END = 6;
const PART_LENGTH = 40;

/** Joins the parts that there are. */
export function dotted(...parts: (string | undefined | false | 0)[]): string {
  return parts.filter(Boolean).join(" · ");
}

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
  // The slash shows redaction that `/home/pat` is a folder.
  return clean(`${top && `${path}/`.startsWith(`${top}/`) ? "~" + folder.slice(top.length) : folder}/`).replace(
    /\/+$/,
    "",
  );
}

/** The name of the repository, or else of the folder. A home folder is `~`, since its name is the person's. */
export function projectOf(item: Pick<Item, "folder" | "repository">, homeFolder: string): string {
  const { folder = "", repository } = item;
  if (repository) return clean(repository);
  return /^~\\?$/.test(folderOf(item, homeFolder)) ? "~" : clean(folder.split(/[\\/]/).findLast(Boolean) ?? folder);
}

/** `repository/subfolder: name, checkout, window (role) @ host`, with the parts that there are. */
export function labelOf(item: Item, homeFolder: string): string {
  const part = (text = ""): string => text && cut(clean(text), PART_LENGTH);
  const project = projectOf(item, homeFolder);
  const own = new Set([item.name, item.checkout, item.window].map(part).filter((text) => text && text !== project));
  const label = [[project, part(item.subfolder)].filter(Boolean).join("/"), [...own].join(", ")].filter(Boolean).join(
    ": ",
  );
  return [label, item.role && `(${part(item.role)})`, item.host && `@ ${part(item.host)}`].filter(Boolean).join(" ");
}

/** The end of a session's id. Some agents' ids start with the time, so that is where they differ. */
export function sessionEnd({ session }: Item): string {
  const characters = [...printable(session).replace(/\s/g, "")];
  return characters.length > SESSION_END + 2 ? `…${characters.slice(-SESSION_END).join("")}` : characters.join("");
}

/** Whether only its id tells a session from the others. */
export function needsSessionId({ fromScript, hasTwin, name, checkout, window }: Item): boolean {
  return !fromScript && !name && (hasTwin || !(checkout || window));
}

/** `asked 5 min ago`, for an alert that is late or may have been answered. */
export function ageOf({ age, kind }: Item, phrases: Phrases): string {
  if (age === undefined) return "";
  const step = age < 60_000 ? 1 : 60;
  const seconds = Math.max(1, Math.round(age / 1000 / step) * step);
  return (isRequest(kind) ? phrases.asked : phrases.ago)(span(seconds, phrases.units));
}
