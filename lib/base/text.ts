/** Shortens text to `max` graphemes, the ellipsis included. */
export function cut(text: string, max: number): string {
  if (text.length <= max) return text;
  let count = 0;
  let end = 0;
  for (const { index } of new Intl.Segmenter().segment(text)) {
    if (++count > max) return text.slice(0, end).trimEnd() + "…";
    end = index;
  }
  return text;
}

/** Removes what a terminal would obey, and the marks that turn text around. Line breaks stay. */
export function printable(text: string): string {
  // deno-lint-ignore no-control-regex
  return text.toWellFormed().replace(/[\x00-\x09\x0b-\x1f\x7f-\x9f]/g, " ").replace(
    /[\u202a-\u202e\u2066-\u2069]/g,
    "",
  );
}
