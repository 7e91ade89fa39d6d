// The one line of an agent's reply that a person would want on a watch.
import { bounded, leadsIn, type Line, LINE_LIMIT, proseLines, withoutEmphasis } from "./markdown.ts";
import { redactAfter } from "./redact.ts";
import {
  addressesPerson,
  asks,
  isAside,
  isReservation,
  isSpecific,
  isVerdict,
  sentencesOf,
  standsAlone,
  tellsOnlyEffort,
  tellsOutcome,
  withoutOpener,
} from "./sentences.ts";
import { SUMMARY_LENGTH, withoutMarks } from "./summarise.ts";

/** How many characters are read at each end of a long reply. */
const READ_AT_EACH_END = 16_000;
/** The result is looked for in this many lines from the start, and the question in this many from the end. */
const LINES_SEARCHED = { result: 30, question: 10 };

/** Some sentences of a line, and where that line is. */
interface Passage {
  index: number;
  text: string;
}

/** The closing question if there is one, and otherwise the result: in plain words, redacted and bounded. */
export function summariseReply(reply: unknown): string | undefined {
  if (typeof reply !== "string") return undefined;
  const lines = [...proseLines(withoutMiddle(reply))];
  if (lines.length === 0) return undefined;
  const question = closingQuestion(lines);
  return (question ? bounded(withoutMarks(question)) : withWhatFollows(lines, result(lines))) || undefined;
}

function withoutMiddle(reply: string): string {
  if (reply.length <= 2 * READ_AT_EACH_END) return reply;
  const [head, tail] = [reply.slice(0, READ_AT_EACH_END), reply.slice(-READ_AT_EACH_END)];
  const middle = reply.slice(head.lastIndexOf("\n") + 1, reply.length - tail.length + tail.indexOf("\n"));
  // The fences stay, so that the end is still known to be code or prose.
  const fences = middle.matchAll(/^(?:```|~~~|-----(?:BEGIN|END) ).{0,80}/gm).take(10_000).map(([fence]) => fence);
  const start = head.includes("\n") ? head.slice(0, head.lastIndexOf("\n")) : head;
  // Part of a line may be a value without the words that name it. A long part has enough of them, and may end in a question.
  const [part] = tail.split("\n", 1);
  const end = tail.slice(part.length > 2 * LINE_LIMIT ? part.indexOf(" ") + 1 : part.length);
  return [start, ...fences, end].join("\n");
}

/** A question in the last paragraph, or before the list of choices or the short remarks that end the reply. */
function closingQuestion(lines: Line[]): string | undefined {
  let remarks = 0;
  for (let index = lines.length - 1; index >= Math.max(0, lines.length - LINES_SEARCHED.question); index--) {
    let question = questionAt(lines, index);
    if (question) {
      // Of a list of questions, the first is the one to see.
      for (let earlier; lines[index].type === "item" && (earlier = questionAt(lines, index - 1)); index--) {
        question = question.length < 1000 ? `${earlier} ${question}` : earlier;
      }
      return question;
    }
    if (lines[index].type !== "item" && (remarks += lines[index].text.length) > SUMMARY_LENGTH) return undefined;
  }
}

/** What a line asks, with the sentences before that if there is room for them. */
function questionAt(lines: Line[], index: number): string | undefined {
  const line = lines[index];
  if (!line || line.type === "heading" && index < lines.length / 2) return undefined;
  if (!["?", "？", "lease ", "ell me", "me know", "请"].some((sign) => line.whole.includes(sign))) return undefined;
  const sentences = sentencesAt(lines, index, line.whole);
  const last = sentences.findLastIndex(asks);
  if (last < 0) return undefined;
  const endsLine = last === sentences.length - 1;
  const standsAtTheEnd = endsLine && (index === lines.length - 1 || lines[index + 1].type === "item");
  if (!standsAtTheEnd && !addressesPerson(sentences[last])) return undefined;
  // "Should I do this? Or that?" is one question.
  const first = sentences.findLastIndex((sentence, position) => position < last && !asks(sentence)) + 1;
  const question = sentences.slice(first, last + 1).join("");
  const withLeadIn = withoutOpeners(sentences.slice(0, first)) + question;
  return withLeadIn.length <= SUMMARY_LENGTH ? withLeadIn : question;
}

/** Leaves out the sentences that say nothing, and those at the start that `isSkipped` names. */
function withoutOpeners(sentences: string[], isSkipped = (_sentence: string): boolean => false): string {
  let kept = "";
  for (const sentence of sentences) {
    if (kept.length > 2 * SUMMARY_LENGTH) break;
    const rest = withoutOpener(sentence);
    if (rest && (kept || !isSkipped(sentence))) kept += kept ? sentence : rest;
  }
  return kept;
}

/** The first passage that says something. If that tells no outcome, a verdict or an outcome soon after it is better. */
function result(lines: Line[]): Passage {
  const firstIn = (start: number, count: number, isSkipped?: (sentence: string) => boolean): Passage | undefined => {
    for (let index = start; index < Math.min(lines.length, start + count); index++) {
      const text = withoutOpeners(sentencesAt(lines, index), isSkipped);
      const isTitle = lines[index].type === "heading" && !(tellsOutcome(text) && /\S \S|[^ -~]{5}/.test(text));
      if (text && !isTitle) return { index, text };
    }
  };
  const first = firstIn(0, LINES_SEARCHED.result, (sentence) => tellsOnlyEffort(sentence) || isAside(sentence)) ??
    firstIn(0, LINES_SEARCHED.result) ?? { index: 0, text: sentencesAt(lines, 0).join("") };
  const shown = first.text.slice(0, SUMMARY_LENGTH);
  if (tellsOutcome(shown)) return first;
  const verdict = lines.slice(0, 200).findIndex(({ text }) => isVerdict(withoutEmphasis(text.slice(0, 40))));
  if (verdict > first.index) return firstIn(verdict, 3) ?? first;
  // A short passage leaves room for what follows it. A long and general one has to make way.
  if (shown.length < SUMMARY_LENGTH * 0.7 || isSpecific(shown)) return first;
  return firstIn(first.index, 2, (sentence) => !tellsOutcome(sentence)) ?? first;
}

/** Adds the next lines to a passage that leads into them, is one item of a list, or has not yet said how things stand. */
function withWhatFollows(lines: Line[], passage: Passage): string {
  let summary = withoutMarks(topicOf(lines, passage) + passage.text);
  for (let index = passage.index + 1; index < lines.length && index <= passage.index + 6; index++) {
    if (summary.length >= SUMMARY_LENGTH) break;
    const [previous, line] = [lines[index - 1], lines[index]];
    const inList = previous.type === "item" && line.type === "item";
    const isStressed = previous.text.startsWith("**") && previous.text.endsWith("**");
    const saysEnough = summary.length >= 12 && (isStressed || standsAlone(summary));
    const isWrapped = line.type === "text" && /[\w,]$/.test(summary) && line.text[0] >= "a" && line.text[0] <= "z";
    const isUnfinished = !saysEnough || summary.endsWith("?") || isWrapped || leadsIn(previous.text) ||
      (index === passage.index + 1 && previous.type === "heading");
    if (!(inList || isUnfinished || isReservation(line.text)) || isAside(line.text)) break;
    const text = line.type !== "heading" && withoutOpeners(sentencesAt(lines, index));
    if (text) {
      summary += (isWrapped || /[.!?:。！？：]$/.test(summary) ? " " : inList ? "; " : ". ") + withoutMarks(text);
    }
  }
  return leadsIn(summary) ? summary.slice(0, -1) : summary;
}

/** The short heading over a passage that does not stand alone, unless that is a title such as "Summary". */
function topicOf(lines: Line[], { index, text }: Passage): string {
  if (lines[index - 1]?.type !== "heading" || standsAlone(text)) return "";
  const topic = withoutOpeners(sentencesAt(lines, index - 1)).replace(/^\d+\. |[:：]$/g, "");
  return topic && topic.length <= 30 ? `${topic}: ` : "";
}

/** The sentences of a line, redacted. The heading or the sentence above it may show that a value is a credential. */
function sentencesAt(lines: Line[], index: number, text = lines[index].text): string[] {
  const line = lines[index];
  return text === line.text
    ? line.sentences ??= redactedSentences(lines, index, text)
    : redactedSentences(lines, index, text);
}

function redactedSentences(lines: Line[], index: number, text: string): string[] {
  const above = lines.slice(Math.max(0, index - 20), index).findLast(({ type, text }) =>
    type !== "item" || leadsIn(text)
  );
  const introduction = withoutEmphasis(above?.text ?? "") +
    (above?.type === "heading" && !leadsIn(above.text) ? ":" : "");
  return sentencesOf(redactAfter(introduction, withoutEmphasis(text)));
}
