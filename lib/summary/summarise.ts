import { proseLines, withoutEmphasis } from "./markdown.ts";
import { redactAfter } from "./redact.ts";

/** The most graphemes in a summary. The hook does not cut to it, because loading the segmenter would slow it. */
export const SUMMARY_LENGTH = 120;

/** A name, a description or an error as it can be stored: its first line of prose, plain, redacted and bounded. */
export function summarise(text: unknown): string | undefined {
  return summariseAfter("", text);
}

/** The same for a text that follows or answers another, which may show that it is a credential. */
export function summariseAfter(introduction: string, text: unknown): string | undefined {
  if (typeof text !== "string") return undefined;
  // A tool's or a role's name is mostly one short word, and comes with every tool call.
  if (!introduction && /^[A-Za-z-]{1,15}$/.test(text)) return text;
  let heading: string | undefined;
  for (const line of proseLines(text)) {
    if (line.type !== "heading") return plainWords(line.text, heading ?? introduction) || undefined;
    heading = line.text;
  }
  return heading && plainWords(heading, introduction);
}

function plainWords(line: string, introduction: string): string {
  return withoutMarks(redactAfter(introduction, withoutEmphasis(line)));
}

/** Takes the backticks, which redaction has read by now, and any double spaces out of a line. */
export function withoutMarks(line: string): string {
  return line.replaceAll("`", "").split(" ").filter(Boolean).join(" ");
}
