import { type Node, parseTree } from "jsonc-parser";
import { squash } from "../../base/suggest.ts";
import { indentAt, indentUnit, lineEnding } from "../../base/whitespace.ts";
import { isSection } from "../read/document.ts";

/** The longest object that stays on one line, which leaves room for its key within 80 columns. */
const MAX_INLINE = 64;

/**
 * Sets one value in JSON with comments, and changes no other byte. jsonc-parser's own `modify` reformats the lines
 * around an edit, and moves a comment at the end of a line onto the new member.
 */
export function setValue(text: string, path: string[], value: unknown): string {
  const [eol, unit] = [lineEnding(text), indentUnit(text)];
  const splice = (from: number, to: number, insert: string, into = text): string =>
    into.slice(0, from) + insert.replaceAll("\n", eol) + into.slice(to);
  const nested = (depth: number): unknown => path.slice(depth).reduceRight((inner, key) => ({ [key]: inner }), value);

  const tree = parseTree(text, [], { allowTrailingComma: true });
  if (!tree) return setValue(`${text.trim() && text.trimEnd() + eol}{}${eol}`, path, value);
  let node = tree;
  for (const [depth, key] of path.entries()) {
    const member = memberOf(node, key);
    if (!member) return append(node, key, nested(depth + 1), depth);
    node = member.children![1];
    if (node.type === "object" && depth < path.length - 1) continue;
    if (depth < path.length - 1 && node.type !== "boolean" && node.type !== "null") {
      throw new Error(`${path.slice(0, depth + 1).join(".")} must be an object, in { }`);
    }
    const written = format(nested(depth + 1), indentAt(text, member.offset), unit, depth);
    return splice(node.offset, node.offset + node.length, written);
  }
  return text;

  function append(object: Node, key: string, inner: unknown, depth: number): string {
    const last = object.children!.at(-1);
    const close = object.offset + object.length - 1;
    const after = last ? last.offset + last.length : object.offset + 1;
    const gap = text.slice(after, close);
    const end = after + gap.trimEnd().length;
    const comma = last && !gap.replace(/\/\/.*|\/\*[^]*?\*\//g, "").includes(",") ? "," : "";
    const outer = indentAt(text, object.offset);
    const indent = last && indentAt(text, last.offset) !== outer ? indentAt(text, last.offset) : outer + unit;
    const member = `${JSON.stringify(key)}: ${format(inner, indent, unit, depth)}`;
    const oneLine = !text.slice(object.offset, close).includes("\n") && (last || depth > 1) && !member.includes("\n");
    const added = oneLine
      ? splice(end, close, ` ${member} `)
      : splice(end, close, `\n${indent}${member}${last && !comma ? "," : ""}\n${outer}`);
    return splice(after, after, comma, added);
  }
}

function memberOf(object: Node, key: string): Node | undefined {
  const named = (test: (name: string) => boolean) => object.children!.find(({ children }) => test(children![0].value));
  return named((name) => name === key) ?? named((name) => squash(name) === squash(key));
}

/** JSON as a person would lay it out: each section's members on lines of their own, and small objects on one. */
export function format(value: unknown, indent = "", unit = "  ", depth = -1): string {
  if (Array.isArray(value)) return `[${value.map((item) => JSON.stringify(item)).join(", ")}]`;
  if (!isSection(value)) return JSON.stringify(value);
  const members = Object.entries(value).filter(([, inner]) => inner !== undefined)
    .map(([key, inner]) => `${JSON.stringify(key)}: ${format(inner, indent + unit, unit, depth + 1)}`);
  if (members.length === 0) return "{}";
  const line = `{ ${members.join(", ")} }`;
  if (depth > 0 && !line.includes("\n") && indent.length + line.length <= MAX_INLINE) return line;
  return `{\n${members.map((member) => indent + unit + member).join(",\n")}\n${indent}}`;
}
