// In a line that speaks of a credential, a value is hidden unless its spelling or its neighbours show that it is
// something else. No phrasing has to be foreseen for a made-up or a quoted value to go.
import { type Candidate, couldBeCredential } from "./candidates.ts";
import { type Mention, mentionIn } from "./mentions.ts";
import { isDescribed, isGiven, namedBefore } from "./neighbours.ts";
import { isGrammar, isOrdinary } from "./vocabulary.ts";
import { HIDDEN, madeUp } from "./word_shapes.ts";

/** A quotation, or a word in Latin letters with whatever clings to it. */
const CANDIDATES =
  /`[^`]{1,300}`|"[^"]{1,300}"|(?<!\w)'[^']{1,300}'(?![A-Za-z])|[“‘「『«][^”’」』»]{1,300}[”’」』»]|\d{3,4}(?: \d{3,4}){1,5}\b|[!#-&(-_a-~\xc0-\u024f](?:[!#-&(-_a-~\xc0-\u024f]|'(?=\w\w)(?<=\w')){0,300}/g;
/** Takes the sentence's punctuation, and a name with its `=`, off a word. */
const WORD = /^([(*]*(?:[A-Za-z_.-]+(?:\([a-z_]+)?=(?!=?$))?)(.*?)([.,;:!?()*]*)$/;
const CONTEXT = 300;

/** Hides what could be a credential. `introduction` is the line before, if that leads into this one. */
export function hidePossibleValues(line: string, mention: Mention, introduction: string): string {
  const lead = introduction && `${introduction.slice(-CONTEXT)} `;
  const text = lead + (mention === "clear" ? hidePhrases(line) : line);
  const hideWithin = (start: number, end: number): string =>
    text.slice(start, end).replace(CANDIDATES, (found, offset: number) => {
      const quoted = /^[`"'“‘「『«]/.test(found);
      const [, open, value, close] = quoted ? ["", found[0], found.slice(1, -1), found.at(-1)!] : WORD.exec(found)!;
      const [from, to] = [start + offset, start + offset + found.length];
      const before = text.slice(Math.max(0, from - CONTEXT), from) + (quoted ? "" : open);
      const after = (quoted ? "" : close) + text.slice(to, to + CONTEXT);
      const candidate = { value, before: before.replaceAll("*", ""), after: after.replaceAll("*", ""), mention };
      if (quoted && /[ =(]/.test(value) && !isQuotedPhrase(candidate) && !isScrambled(value)) {
        return open + hideWithin(from + 1, to - 1) + close;
      }
      const hidden = value && couldBeCredential(candidate, quoted);
      // An exclamation mark after a password is usually its last character.
      return hidden
        ? open + HIDDEN + (quoted ? close : close.replace(/^[!*]+/, open.includes("*") ? "**" : ""))
        : found;
    });
  return hideWithin(lead.length, text.length);
}

/** A password with `=` or a bracket in it, rather than a piece of code. */
function isScrambled(value: string): boolean {
  if (/[ "']/.test(value)) return false;
  return /\)\w/.test(value) || (!/^[A-Za-z_.-]{3,}[=(]/.test(value) && madeUp(value) !== undefined);
}

/** Tells a passphrase in quotes from a command or a message in quotes. */
function isQuotedPhrase(candidate: Candidate): boolean {
  const { value, mention } = candidate;
  if (mention !== "clear" || !value.includes(" ") || value.includes(HIDDEN) || /[=(]| -/.test(value)) return false;
  if (namedBefore(candidate)) return true;
  return !mentionIn(value) && (isGiven(candidate) || (isPassphrase(value.split(" ")) && !isDescribed(candidate)));
}

function isPassphrase(words: string[]): boolean {
  return words.filter((word) => !isOrdinary(word)).length > words.length * 0.6;
}

/** Hides several plain words that are given as one value: a passphrase, a recovery phrase, a code in groups. */
function hidePhrases(line: string): string {
  const phrase =
    /(?<=(?:\b(?:is|was|are|to|now|password)|[:：是为는은]) ?\*{0,2})\b[a-z\d]{3,12}(?: [a-z\d]{3,12}){1,23}\b/g;
  return line.replace(phrase, (found, index: number) => {
    const all = found.split(" ");
    const words = all.slice(0, [...all, "and"].findIndex(isGrammar));
    const before = line.slice(Math.max(0, index - CONTEXT), index);
    const inGroups = words.every((word) => word.length === words[0].length && (/\d/.test(word) || !isOrdinary(word)));
    const expected = /phrase|mnemonic|words\b|助记词|문구/i.test(before);
    // A wallet's twelve words may be any words.
    if (expected && all.length >= 12 && all.filter(isGrammar).length <= 3) return HIDDEN;
    const isOutright = (): boolean => words.length === all.length && namedBefore({ before, after: "" }) === "linked";
    const isValue = words.length >= 2 &&
      ((inGroups && words.length > 2) || (expected && words.length >= 4) ||
        (isPassphrase(words) && (expected || isOutright())));
    return isValue ? [HIDDEN, ...all.slice(words.length)].join(" ") : found;
  });
}
