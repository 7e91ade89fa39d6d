// jsonc-parser's own `modify` reformats the lines around an edit. These edits leave every other byte alone.
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { Unparsable } from "./unparsable.ts";
import { indentAt, indentUnit, lineEnding } from "./whitespace.ts";

/** The keys and indexes that lead to a value. */
export type Path = (string | number)[];

/** Comments and whitespace, as far as they go. Matched outside strings only. */
const TRIVIA = /^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/;
/** The whitespace at the end of some trivia. A line comment owns the spaces on its line. */
const PADDING = /\r?\n\s*$|(?<!\/\/.*)[ \t]+$/;

/** Each edit looks at its text several times. */
let latest: { text: string; root: Node } | undefined;

function parse(text: string): Node {
  if (latest?.text === text) return latest.root;
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) {
    const words = printParseErrorCode(errors[0].error).replace(/(?<=.)[A-Z]/g, " $&").toLowerCase();
    throw new Unparsable(words, errors[0].offset);
  }
  latest = { text, root: root! };
  return root!;
}

/** The line of the first comment or trailing comma. These edits keep both, but the agents accept neither. */
export function firstLaxLine(text: string): number | undefined {
  const errors: ParseError[] = [];
  parseTree(text, errors, { disallowComments: true, allowEmptyContent: true });
  return errors[0] && text.slice(0, errors[0].offset).split("\n").length;
}

function find(text: string, path: Path): Node | undefined {
  let node: Node | undefined = parse(text);
  for (const step of path) {
    if (!node) break;
    expect(node, typeof step === "string" ? "object" : "array");
    if (typeof step === "number") node = node.children![step];
    else {
      const [first, second]: Node[] = node.children!.filter((property) => property.children![0].value === step);
      if (second) throw new Unparsable(`"${step}" is there twice`, second.offset);
      node = first?.children?.[1];
    }
  }
  return node;
}

function expect(node: Node, type: "object" | "array"): void {
  if (node.type !== type) throw new Unparsable(`an ${type} expected`, node.offset);
}

function isBlank(text: string): boolean {
  return TRIVIA.exec(text)![0] === text;
}

/** The object or array at `path`, if there is one. Throws if something else is there. */
export function valueAt<T>(text: string, path: Path, type: "object" | "array"): T | undefined {
  const node = isBlank(text) ? undefined : find(text, path);
  if (node) expect(node, type);
  return node && structuredClone(getNodeValue(node));
}

/** Appends to the array at `path`, which is made if it is missing. */
export function append(text: string, path: Path, value: unknown): string {
  const array = isBlank(text) ? undefined : find(text, path);
  if (!array) return set(text, path, [value]);
  expect(array, "array");
  return insert(text, array, "", value);
}

/** Writes a value as JSON, for a line with this indentation. */
export type Layout = (value: unknown, indent: string, depth: number) => string;

/** Sets the value at `path`, and makes the objects that lead to it. Without a `layout`, it follows the text's own. */
export function set(text: string, path: Path, value: unknown, layout?: Layout): string {
  if (isBlank(text)) text += `${/[^\n]$/.test(text) ? lineEnding(text) : ""}{}${lineEnding(text)}`;
  const write = layout &&
    ((indent: string) => layout(value, indent, path.length - 1).replaceAll("\n", lineEnding(text)));
  const node = find(text, path);
  if (node) {
    const [from, to, indent] = [node.offset, node.offset + node.length, indentAt(text, node.offset)];
    const own = text.slice(from, to).includes("\n") ? pretty(text, value, indent) : JSON.stringify(value);
    return text.slice(0, from) + (write?.(indent) ?? own) + text.slice(to);
  }
  const [outer, key] = [path.slice(0, -1), path.at(-1)!];
  const parent = find(text, outer);
  if (!parent) return set(text, outer, { [key]: value }, layout);
  return insert(text, parent, `${JSON.stringify(key)}: `, value, write);
}

function insert(text: string, parent: Node, key: string, value: unknown, write?: (indent: string) => string): string {
  const last = parent.children!.at(-1);
  const from = last ? last.offset + last.length : parent.offset + 1;
  const close = parent.offset + parent.length - 1;
  const tail = text.slice(from, close);
  const trailingComma = !isBlank(tail);
  const kept = tail.replace(PADDING, "");
  const spansLines = text.slice(parent.offset, close).includes("\n");
  const comma = last && !trailingComma ? "," : "";
  let entry = write ? ` ${key}${write(indentAt(text, parent.offset))}` : key + JSON.stringify(value);
  let end = tail.slice(kept.length);
  if (spansLines || (!last && (!parent.parent || text.trim().includes("\n")))) {
    const outer = indentAt(text, parent.offset);
    const own = last && text.slice(parent.offset, last.offset).includes("\n");
    const indent = own ? indentAt(text, last.offset) : outer + indentUnit(text);
    entry = lineEnding(text) + indent + key + (write?.(indent) ?? pretty(text, value, indent));
    if (!spansLines) end = lineEnding(text) + outer;
  }
  return text.slice(0, from) + comma + kept + entry + (trailingComma ? "," : "") + end + text.slice(close);
}

/** Removes the value at `path`, with its key, its comma and the whitespace before it. */
export function remove(text: string, path: Path): string {
  const value = find(text, path)!;
  const node = value.parent!.type === "property" ? value.parent! : value;
  const siblings = node.parent!.children!;
  const previous = siblings[siblings.indexOf(node) - 1];
  const from = previous ? previous.offset + previous.length : node.parent!.offset + 1;
  let gap = text.slice(from, node.offset);
  let rest = text.slice(node.offset + node.length);
  if (dropComma(rest) !== rest) rest = dropComma(rest);
  else gap = dropComma(gap);
  // The line break that ends a line comment stays, unless another follows.
  if (!gap.includes("//") || /^\r?\n/.test(rest)) gap = gap.replace(PADDING, "");
  return text.slice(0, from) + gap + rest;
}

function dropComma(text: string): string {
  const at = TRIVIA.exec(text)![0].length;
  return text[at] === "," ? text.slice(0, at) + text.slice(at + 1) : text;
}

/** Removes the value at `path`, and each object or array around it that holds nothing else, not even a comment. */
export function prune(text: string, path: Path): string {
  const value = find(text, path)!;
  const node = value.parent!.type === "property" ? value.parent! : value;
  const { offset, length } = node.parent!;
  const rest = text.slice(offset + 1, node.offset) + text.slice(node.offset + node.length, offset + length - 1);
  return path.length > 1 && /^[\s,]*$/.test(rest) ? prune(text, path.slice(0, -1)) : remove(text, path);
}

function pretty(text: string, value: unknown, indent: string): string {
  const spread = JSON.stringify(value, null, indentUnit(text));
  // A command's arguments read best on one line.
  const joined = spread.replace(
    /\[\n(?:\s*".*",?\n)+\s*\]/g,
    (list) => list.replace(/(,?)\n\s*/g, (_, c) => c && ", "),
  );
  return joined.replaceAll("\n", lineEnding(text) + indent);
}
