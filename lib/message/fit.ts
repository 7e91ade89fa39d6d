/** How much text a service takes. */
export interface Limit {
  max: number;
  /** `bytes` are UTF-8 after JSON's escapes, and `characters` are UTF-16 units. Neither ever counts too few. */
  unit: "bytes" | "characters";
}

/** Gives the room that a text takes up once it is escaped. */
export type Measure = (text: string) => number;

/** The measure for a limit, of text that has yet to go through `escape`. */
export function measurer({ unit }: Limit, escape: (text: string) => string): Measure {
  if (unit === "characters") return (text) => escape(text).length;
  return (text) => new TextEncoder().encode(JSON.stringify(escape(text))).length - 2;
}

/** Cuts a text between graphemes until it takes up no more than `room`. */
export function fit(text: string, room: number, measure: Measure): string {
  if (measure(text) <= room) return text;
  let kept = "";
  let used = measure("…");
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if ((used += measure(segment)) > room) break;
    kept += segment;
  }
  // An escape may depend on its neighbours, so the sum of the parts can be less than the whole.
  const cut = kept.trimEnd() + "…";
  return kept && measure(cut) > room ? fit(kept.trimEnd(), room - (measure(cut) - room), measure) : cut;
}
