import { type Layout, set } from "../../base/jsonc.ts";
import { squash } from "../../base/suggest.ts";
import { indentUnit } from "../../base/whitespace.ts";
import { isSection, parseDocument } from "../read/document.ts";

/** The longest object that stays on one line, which leaves room for its key within 80 columns. */
const MAX_INLINE = 64;

/** Sets one value of a configuration, under its keys as the person spelt them, and changes no other byte. */
export function setValue(text: string, path: string[], value: unknown): string {
  const layout: Layout = (value, indent, depth) => format(value, indent, indentUnit(text), depth);
  const spelt: string[] = [];
  let inner: unknown = parseDocument(text).root;
  for (const key of path) {
    // A bare true or false stands for an object, which now takes its place.
    if (typeof inner === "boolean" || inner === null) return setValue(set(text, spelt, {}), path, value);
    if (!isSection(inner)) throw new Error(`${spelt.join(".")} must be an object, in { }`);
    const name = Object.hasOwn(inner, key) ? key : Object.keys(inner).find((name) => squash(name) === squash(key));
    spelt.push(name ?? key);
    inner = name === undefined ? {} : inner[name];
  }
  return set(text, spelt, value, layout);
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
