/** Gives the room that a text takes up. */
export type Measure = (text: string) => number;

/** What a terminal would obey, other than a line feed, and the marks that reorder or break a line. */
// deno-lint-ignore no-control-regex
export const CONTROLS = /\x1b\[[0-?]{0,64}[@-~]|[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]/g;

let segmenter: Intl.Segmenter | undefined;

/** The characters of a text as a person sees them. ASCII is spared the segmenter, which takes 15 ms to load. */
export function graphemes(text: string): string[] {
  if (!/[^\n -~…]/.test(text)) return [...text];
  return Array.from((segmenter ??= new Intl.Segmenter()).segment(text), ({ segment }) => segment);
}

/** Cuts a text between graphemes until it takes up no more than `room`, the ellipsis included. */
export function fit(text: string, room: number, measure: Measure): string {
  if (measure(text) <= room) return text;
  let kept = "";
  let used = measure("…");
  for (const grapheme of graphemes(text)) {
    if ((used += measure(grapheme)) > room) break;
    kept += grapheme;
  }
  // An escape may depend on its neighbours, so the sum of the parts can be less than the whole.
  const result = kept.trimEnd() + "…";
  return kept && measure(result) > room ? fit(kept.trimEnd(), room - (measure(result) - room), measure) : result;
}

/** Shortens a text to `max` graphemes. */
export function cut(text: string, max: number): string {
  return text.length <= max ? text : fit(text, max, (part) => graphemes(part).length);
}

/** Removes control characters. Line feeds stay, and a tab or another kind of line break becomes a space. */
export function printable(text: string): string {
  return text.toWellFormed().replace(CONTROLS, (control) => "\t\v\f\r\u2028\u2029".includes(control) ? " " : "");
}
