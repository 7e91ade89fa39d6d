import { fit, type Measure } from "../base/text.ts";

/** How much text a service takes. */
export interface Limit {
  max: number;
  /** `bytes` are UTF-8 after JSON's escapes, and `characters` are UTF-16 units. Neither ever counts too few. */
  unit: "bytes" | "characters";
}

/** How a service's limit is shared among the parts of a message. */
export interface Space {
  /** Measures text that has yet to be escaped. */
  measure: Measure;
  /** Cuts a part that is not the summary. */
  detail(text: string): string;
  /** The room that is left beside these parts. */
  roomBeside(...parts: string[]): number;
}

/** Each part but the summary gets at most this share of the limit, so that together they leave it room. */
const DETAIL_SHARE = 1 / 14;
const DETAIL_RANGE = { min: 100, max: 240 };
/** Set aside for a channel's own markup, a keyword and the mark of a withdrawal. */
const MARKUP_SHARE = 1 / 10;

/** The space that a limit gives to text that goes through `escape`. */
export function spaceWithin({ max, unit }: Limit, escape: (text: string) => string): Space {
  const measure: Measure = (text) =>
    unit === "characters" ? escape(text).length : new TextEncoder().encode(JSON.stringify(escape(text))).length - 2;
  const detailRoom = Math.min(DETAIL_RANGE.max, Math.max(DETAIL_RANGE.min, max * DETAIL_SHARE));
  return {
    measure,
    detail: (text) => fit(text, detailRoom, measure),
    roomBeside: (...parts) => max * (1 - MARKUP_SHARE) - measure(parts.join("\n")),
  };
}
