// dsh exits at start on an empty patch file, on entries after `[]`, and on a repeated id.
import { isMap, isSeq, type ParsedNode, parseDocument, type YAMLMap, type YAMLSeq } from "yaml";
import { Unparsable } from "../../base/unparsable.ts";
import { lineEnding } from "../../base/whitespace.ts";

const ID = "beckon";

type List = YAMLSeq.Parsed<ParsedNode>;

/** The top-level list, or nothing in a file of comments. Tags such as `!!js` only raise warnings. */
function parse(text: string): List | undefined {
  const { contents, errors } = parseDocument(text, { prettyErrors: false, keepSourceTokens: true });
  if (errors.length > 0) throw new Unparsable(errors[0].message, errors[0].pos[0]);
  if (isSeq(contents)) return contents as List;
  if (contents && contents.range[0] !== contents.range[1]) throw new Unparsable("a list expected", contents.range[0]);
}

/** Our entry, and the list item that goes with it: the whole `insert`, unless the user has added to that. */
function findOurs(top: List | undefined): { entry: YAMLMap; list: List; item: ParsedNode } | undefined {
  for (const patch of top?.items ?? []) {
    const inserts = isMap(patch) && patch.get("insert") as unknown;
    if (!isSeq(inserts)) continue;
    const list = inserts as List;
    const entry = list.items.find((each) => isMap(each) && String(each.get("id")) === ID);
    if (!isMap(entry)) continue;
    if (!String(entry.get("name")).includes("beckon-plugin.mjs")) {
      throw new Unparsable(`another plugin has the id "${ID}"`, entry.range[0]);
    }
    return list.items.length > 1 ? { entry, list, item: entry } : { entry, list: top!, item: patch };
  }
}

/** Our entry in a patch file, as plain data. */
export function entryIn(
  text: string,
): { name: string; disabled?: unknown } | undefined {
  return findOurs(parse(text))?.entry.toJSON();
}

const lineStart = (text: string, offset: number): number => offset && text.lastIndexOf("\n", offset - 1) + 1;
const splice = (text: string, from: number, to: number, by = ""): string => text.slice(0, from) + by + text.slice(to);

/** Adds the entry that loads the plugin at the URL `name`, or brings it up to date. */
export function addEntry(text: string, name: string): string {
  if (entryIn(text)?.name === name) return text;
  text = removeEntry(text);
  const top = parse(text);
  if (top?.flow && top.items.length > 0) {
    const patch = JSON.stringify({ insert: [{ id: ID, name }] });
    return splice(text, top.items.at(-1)!.range[1], top.items.at(-1)!.range[1], `, ${patch}`);
  }
  if (top?.flow) {
    // The brackets go, and any comment in or beside them stays.
    const [from, to] = top.range;
    text = splice(splice(text, to - 1, to), from, from + 1);
    if (/^\r?\n/.test(text.slice(from)) && lineStart(text, from) === from) {
      text = splice(text, from, text.indexOf("\n", from) + 1);
    }
  }
  const indent = top && !top.flow ? " ".repeat(top.range[0] - lineStart(text, top.range[0])) : "";
  const lines = ["- insert:", `    - id: ${ID}`, `      name: ${JSON.stringify(name)}`];
  const eol = lineEnding(text);
  const end = /^\.\.\.(\s|$)/m.exec(text)?.index ?? text.length;
  const gap = lineStart(text, end) === end ? "" : eol;
  return splice(text, end, end, gap + lines.map((line) => indent + line + eol).join(""));
}

/** Takes our entry out, and leaves `[]` if it was the last. */
export function removeEntry(text: string): string {
  const ours = findOurs(parse(text));
  if (!ours) return text;
  const { list, item } = ours;
  const at = list.items.indexOf(item);
  if (list.flow) {
    if (at > 0) return splice(text, list.items[at - 1].range[1], item.range[1]);
    return splice(text, item.range[0], list.items[1]?.range[0] ?? list.range[1] - 1);
  }
  const { items } = list.srcToken as { items: { start: { type: string; offset: number }[] }[] };
  const dash = items[at].start.find(({ type }) => type === "seq-item-ind")!.offset;
  // A block's range runs on over the comments below it, which are not ours.
  const own = text.slice(dash, item.range[1]).replace(/(\r?\n[ \t]*(#.*)?)+$/, "");
  const end = text.indexOf("\n", dash + own.length) + 1 || text.length;
  return splice(text, lineStart(text, dash), end, list.items.length === 1 ? `[]${lineEnding(text)}` : "");
}
