// Looks for listed phrases in lower-case text. A regular expression of as many phrases would take the hook 0.5 ms to
// compile, and a set as long to build, so a list is searched as the text that it is. Commas lie between its phrases,
// and its lines after the first are indented by two spaces.
// A phrase matches whole words, unless it ends in "*". Chinese and Korean ones match anywhere.

/** A word is looked up by this many letters, so a phrase that ends in "*" has at least as many. */
const OPENING = 3;

const compactLists = new Map<string, string>();

/** The list with a comma, and nothing else, on each side of each phrase. */
function compact(list: string): string {
  if (!compactLists.has(list)) compactLists.set(list, `,${list.replaceAll(",\n  ", ",").replaceAll(", ", ",")},`);
  return compactLists.get(list)!;
}

function isLetter(character = ""): boolean {
  return character >= "a" && character <= "z";
}

/** The length of the longest phrase that a text has at `start`, or 0. */
export function phraseLength(text: string, list: string, start = 0): number {
  if (start >= text.length) return 0;
  let end = start + 1;
  if (isLetter(text[start])) { while (end < start + OPENING && isLetter(text[end])) end++; }
  return longestAt(text, start, compact(list), `,${text.slice(start, end)}`);
}

function longestAt(text: string, start: number, phrases: string, opening: string): number {
  let longest = 0;
  for (let comma = phrases.indexOf(opening); comma >= 0; comma = phrases.indexOf(opening, comma + 1)) {
    const end = phrases.indexOf(",", comma + 1);
    const isStem = phrases[end - 1] === "*";
    const phrase = phrases.slice(comma + 1, isStem ? end - 1 : end);
    if (phrase.length <= longest || !text.startsWith(phrase, start)) continue;
    if (isStem || !isLetter(phrase.at(-1)) || !isLetter(text[start + phrase.length])) longest = phrase.length;
  }
  return longest;
}

/** Whether one of the phrases is in a text, at a place that `accepts` takes. */
export function hasPhrase(text: string, list: string, accepts?: (start: number, end: number) => boolean): boolean {
  const phrases = compact(list);
  let next = 0;
  for (const word of text.match(/[a-z]+|[^ -~]/g) ?? []) {
    const start = text.indexOf(word, next);
    next = start + word.length;
    const opening = `,${word.slice(0, OPENING)}`;
    const length = phrases.includes(opening) ? longestAt(text, start, phrases, opening) : 0;
    if (length > 0 && (!accepts || accepts(start, start + length))) return true;
  }
  return false;
}

/** Whether a text ends in one of the phrases, none of which may end in "*". */
export function endsWithPhrase(text: string, list: string): boolean {
  return compact(list).includes(`${text.slice(-2)},`) && hasPhrase(text, list, (_start, end) => end === text.length);
}

/** What is left of a text after all the listed phrases that it starts with. */
export function afterPhrases(text: string, list: string): string {
  let rest = text.trim();
  for (let length; (length = phraseLength(rest, list));) rest = rest.slice(length).trimStart();
  return rest;
}
