import { fit, graphemes, type Measure } from "../base/text.ts";
import { type Item, mostUrgentFirst } from "../model/message.ts";
import { type Layout, shortBody } from "./alert_words.ts";
import { labelOf, sessionEnd, titleOf } from "./labels.ts";

/** Above this many alerts, a line for each is more than a person takes in. */
const MAX_DETAILED = 6;

/** Names who is waiting, the most pressing first, in the fullest form that fits. */
export function digestText(items: Item[], room: number, layout: Layout): string {
  let text = "";
  for (text of forms(items.toSorted(mostUrgentFirst), layout)) {
    if (layout.measure(text) <= room) break;
  }
  return fit(text, room, layout.measure);
}

function* forms(items: Item[], layout: Layout): Generator<string> {
  const { phrases, homeFolder, measure } = layout;
  if (items.length <= MAX_DETAILED) {
    yield items.map((item) => `${titleOf(item, phrases)} ${shortBody(item, layout)}`).join("\n");
  }
  const rows = items.map((item) => ({ item, title: titleOf(item, phrases), label: labelOf(item, homeFolder) }));
  const grouped = (some: typeof rows, name: (label: string, same: Item[]) => string): string =>
    [...Map.groupBy(some, (row) => row.title)].map(([title, group]) => {
      const byLabel = Map.groupBy(group, (row) => row.label || sessionEnd(row.item));
      return `${title} ${[...byLabel].map(([label, same]) => name(label, same.map((row) => row.item))).join(", ")}`;
    }).join("\n");
  const counted = (width: number) => (label: string, same: Item[]): string =>
    shorten(label, width, measure) + (same.length > 1 ? ` ×${same.length}` : "");

  yield grouped(
    rows,
    (label, same) => same.length > 1 ? `${label} (${[...new Set(same.map(sessionEnd))].join(" ")})` : label,
  );
  for (const width of [Infinity, 48, 32, 24, 16, 12]) yield grouped(rows, counted(width));
  for (let kept = Math.floor(rows.length * 0.9); kept > 0; kept = Math.floor(kept * 0.9)) {
    yield `${grouped(rows.slice(0, kept), counted(16))}\n${phrases.more(rows.length - kept)}`;
  }
}

// The middle goes, because the folders of one repository's worktrees tend to differ at the end.
function shorten(label: string, width: number, measure: Measure): string {
  if (measure(label) <= width) return label;
  const rest = graphemes(label);
  let tail = "";
  while (measure(rest.at(-1) + tail) <= width / 2) tail = rest.pop() + tail;
  return fit(label, width - measure(tail), measure) + tail;
}
