// Looks for listed phrases in lower-case text. A regular expression of as many phrases would take the hook 0.5 ms to
// compile, and a set as long to build, so a list is searched as the text that it is. Commas lie between its phrases,
// and its lines after the first are indented by two spaces.
// A phrase matches whole words, unless it ends in "*". Chinese and Korean ones match anywhere.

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
  const phrases = compact(list);
  const opening = `,${text.slice(start, start + (isLetter(text[start]) && isLetter(text[start + 1]) ? 2 : 1))}`;
  let longest = 0;
  for (let comma = phrases.indexOf(opening); comma >= 0; comma = phrases.indexOf(opening, comma + 1)) {
    const listed = phrases.slice(comma + 1, phrases.indexOf(",", comma + 1));
    const isStem = listed.endsWith("*");
    const phrase = isStem ? listed.slice(0, -1) : listed;
    if (phrase.length <= longest || !text.startsWith(phrase, start)) continue;
    if (isStem || !isLetter(phrase.at(-1)) || !isLetter(text[start + phrase.length])) longest = phrase.length;
  }
  return longest;
}

/** Whether one of the phrases is in a text, at a place that `accepts` takes. */
export function hasPhrase(text: string, list: string, accepts = (_start: number, _end: number) => true): boolean {
  for (const { index } of text.matchAll(/[a-z]+|[^ -~]/g)) {
    const length = phraseLength(text, list, index);
    if (length > 0 && accepts(index, index + length)) return true;
  }
  return false;
}

/** What is left of a text after all the listed phrases that it starts with. */
export function afterPhrases(text: string, list: string): string {
  let rest = text.trim();
  for (let length; (length = phraseLength(rest, list));) rest = rest.slice(length).trimStart();
  return rest;
}
