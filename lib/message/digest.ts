import { fit, graphemes, type Measure } from "../base/text.ts";
import { ALERT_KINDS } from "../model/kinds.ts";
import type { Item } from "../model/message.ts";
import { labelOf, shortSession, titleOf } from "./labels.ts";
import type { Phrases } from "./locales.ts";

/** What a digest is written with. */
export interface DigestStyle {
  phrases: Phrases;
  homeFolder: string;
  room: number;
  measure: Measure;
  /** An alert's short body. */
  body(item: Item): string;
}

/** Above this many alerts, a line for each is more than a person takes in. */
const MAX_DETAILED = 6;

/** Names who is waiting, the most pressing first, in the fullest form that fits. */
export function digestText(items: Item[], style: DigestStyle): string {
  const rank = ({ kind }: Item): number => (ALERT_KINDS.indexOf(kind as never) + 1) || ALERT_KINDS.length + 1;
  let text = "";
  for (text of forms(items.toSorted((a, b) => rank(a) - rank(b)), style)) if (style.measure(text) <= style.room) break;
  return fit(text, style.room, style.measure);
}

function* forms(items: Item[], { phrases, homeFolder, body, measure }: DigestStyle): Generator<string> {
  if (items.length <= MAX_DETAILED) yield items.map((item) => `${titleOf(item, phrases)} ${body(item)}`).join("\n");
  const rows = items.map((item) => ({ item, title: titleOf(item, phrases), label: labelOf(item, homeFolder) }));
  const grouped = (some: typeof rows, name: (label: string, same: Item[]) => string): string =>
    [...Map.groupBy(some, (row) => row.title)].map(([title, group]) => {
      const byLabel = Map.groupBy(group, (row) => row.label || shortSession(row.item));
      return `${title} ${[...byLabel].map(([label, same]) => name(label, same.map((row) => row.item))).join(", ")}`;
    }).join("\n");
  const counted = (width: number) => (label: string, same: Item[]): string =>
    shorten(label, width, measure) + (same.length > 1 ? ` ×${same.length}` : "");

  yield grouped(rows, (label, same) => same.length > 1 ? `${label} (${sessions(same).join(" ")})` : label);
  for (const width of [Infinity, 48, 32, 24, 16, 12]) yield grouped(rows, counted(width));
  for (let kept = Math.floor(rows.length * 0.9); kept > 0; kept = Math.floor(kept * 0.9)) {
    yield `${grouped(rows.slice(0, kept), counted(16))}\n${phrases.more(rows.length - kept)}`;
  }
}

// Some agents' ids start with the time, so sessions begun within a minute differ only further on.
function sessions(items: Item[]): string[] {
  const short = new Set(items.map(shortSession));
  const all = new Map(items.map((item) => [item.session, item]));
  if (short.size === all.size) return [...short];
  return [...all].map(([session, item]) => "…" + shortSession({ ...item, session: session.slice(-6) }));
}

// The middle goes, because the folders of one repository's worktrees tend to differ at the end.
function shorten(label: string, width: number, measure: Measure): string {
  if (measure(label) <= width) return label;
  const rest = graphemes(label);
  let tail = "";
  while (measure(rest.at(-1) + tail) <= width / 2) tail = rest.pop() + tail;
  return fit(label, width - measure(tail), measure) + tail;
}
