import { redact } from "./redact.ts";

/** The most graphemes in a summary. */
export const SUMMARY_LENGTH = 120;
/** How much of a line is redacted and kept. */
const LINE_LIMIT = 1000;

/**
 * The first line of prose, redacted and bounded. It is not yet cut to `SUMMARY_LENGTH`, because loading the segmenter
 * would slow the hook.
 */
export function summarise(text: unknown): string | undefined {
  if (typeof text !== "string") return undefined;
  const line = firstProse(text);
  if (line === undefined) return undefined;
  // Half a token would no longer look like one, so the word at the limit goes whole, unless it is all there is.
  const bounded = line.length > LINE_LIMIT ? `${withoutLastWord(line.slice(0, LINE_LIMIT))}…` : line;
  return redact(bounded).replace(/\s+/g, " ").trim() || undefined;
}

function withoutLastWord(text: string): string {
  let end = text.length;
  while (end > 0 && text[end - 1] > " " && text[end - 1] <= "~") end--;
  return end ? text.slice(0, end) : text;
}

/** Passes over code, keys and tables, and over headings unless there is nothing else. */
function firstProse(text: string): string | undefined {
  let heading: string | undefined;
  let closer: string | undefined;
  for (const { 0: line, index } of text.matchAll(/\S.*/g)) {
    if (closer) {
      if (line.startsWith(closer)) closer = undefined;
    } else if (line.startsWith("```") || line.startsWith("~~~")) {
      const fence = /^(?:`+|~+)/.exec(line)![0];
      if (!line.includes(fence, fence.length)) closer = fence;
    } else if (line.startsWith("-----BEGIN ")) {
      if (!line.includes("-----END ")) closer = "-----END ";
    } else if (/^(?:#{1,6} |\*\*[^*]{1,40}\*\*:?\s*$|\w{1,20}:\s*$)/.test(line)) heading ??= line.replace(/^#+ /, "");
    else if (line[0] === "|" || /(?:^|\n)(?: {4}|\t)$/.test(text.slice(Math.max(0, index - 5), index))) continue;
    else if (/[^\s!-/:-@[-`{-~]/.test(line)) return line;
  }
  return heading;
}
