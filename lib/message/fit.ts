import type { Measure } from "../base/text.ts";

/** How much text a service takes. */
export interface Limit {
  max: number;
  /** `bytes` are UTF-8 after JSON's escapes, and `characters` are UTF-16 units. Neither ever counts too few. */
  unit: "bytes" | "characters";
}

/** The measure for a limit, of text that has yet to go through `escape`. */
export function measurer({ unit }: Limit, escape: (text: string) => string): Measure {
  if (unit === "characters") return (text) => escape(text).length;
  return (text) => new TextEncoder().encode(JSON.stringify(escape(text))).length - 2;
}
