import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";

/** An object of a configuration file, before validation. */
export type Section = Record<string, unknown>;

/** A configuration file that parses. */
export interface Document {
  text: string;
  root: Section;
  /** One sentence for each key that a later one overrides. */
  duplicates: string[];
}

const MAX_BYTES = 1 << 20;
const MAX_DEPTH = 100;
/** A string or a comment, or else a space that text copied from a web page brings along. */
const ODD_SPACE = /("(?:[^"\\\n]|\\.)*"?|\/\/.*)|[\u00a0\u2002-\u200b\u202f\u3000\ufeff]/g;
const EXPECTED: Record<string, string> = {
  CommaExpected: "a comma is missing before this",
  ColonExpected: "a colon is missing before this",
  ValueExpected: "a value is missing, or there is a comma too many",
  PropertyNameExpected: "a name in double quotes is expected",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  EndOfFileExpected: "this follows the last }, so a brace is out of place",
  UnexpectedEndOfString: "the closing quote is missing",
  UnexpectedEndOfComment: "the comment is never closed",
  InvalidEscapeCharacter: "a backslash in text must be doubled",
  InvalidUnicode: "a backslash in text must be doubled",
  InvalidCharacter: "a tab or a control character cannot be in text",
};

export function isSection(value: unknown): value is Section {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Reads a settings file. Throws an error whose message says, without the path, why it cannot be used. */
export function readSettingsFile(path: string): string {
  let bytes: Uint8Array;
  try {
    const { isFile, size } = Deno.statSync(path);
    if (!isFile) throw new Error("it is not a file");
    if (size > MAX_BYTES) throw new Error("it is larger than the limit of 1 MB");
    bytes = Deno.readFileSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) throw new Error("there is no such file");
    if (error instanceof Deno.errors.PermissionDenied) throw new Error("you have no permission to read it");
    throw error;
  }
  // UTF-8, or the UTF-16 with a byte order mark that Windows PowerShell writes.
  const text = legacyHookDecode(bytes, "utf-8");
  if (text.includes("\0")) throw new Error("it is not UTF-8 text: save it as UTF-8");
  return text;
}

/** Parses JSON with comments. An error gives the line and column, and never quotes the text, which may be a secret. */
export function parseDocument(source: string): Document {
  const text = source.replace(ODD_SPACE, (_, kept) => kept ?? " ");
  const errors: ParseError[] = [];
  const tree = parseWithinDepth(text, errors);
  if (errors.length > 0) throw new Error(`${position(text, errors[0].offset)}: ${explain(text, errors[0])}`);
  if (tree && tree.type !== "object") throw new Error("it must hold one object, in { }");
  const duplicates: string[] = [];

  function valueOf(node: Node, path: string[]): unknown {
    if (path.length > MAX_DEPTH) throw new Error("it is nested too deeply");
    if (node.type === "array") return node.children!.map((child, index) => valueOf(child, [...path, `${index}`]));
    if (node.type === "number") {
      // An id or a key typed without quotes keeps its digits, however many they are.
      const typed = text.slice(node.offset, node.offset + node.length);
      return typed === String(node.value) ? node.value : typed;
    }
    if (node.type !== "object") return node.value;
    const members = new Map<string, unknown>();
    for (const { children, offset } of node.children!) {
      const key: string = children![0].value;
      const earlier = members.get(key);
      let value = valueOf(children![1], [...path, key]);
      // Two pasted examples give two "channels", and both are meant.
      if (path.length === 0 && isSection(earlier) && isSection(value)) value = { ...earlier, ...value };
      if (earlier !== undefined && duplicates.length < 5) {
        duplicates.push(`${[...path, key].join(".")} is given again at ${position(text, offset)}: keep one of them`);
      }
      members.set(key, value);
    }
    return Object.fromEntries(members);
  }

  return { text, root: tree ? valueOf(tree, []) as Section : {}, duplicates };
}

function parseWithinDepth(text: string, errors: ParseError[]): Node | undefined {
  try {
    return parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    // The parser recurses, and nothing but the end of the stack makes it throw.
    throw new Error("it is nested too deeply");
  }
}

function position(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `line ${lines.length}, column ${lines.at(-1)!.length + 1}`;
}

function explain(text: string, { error, offset, length }: ParseError): string {
  const token = text.slice(offset, offset + length);
  if (/^['‘’“”]/.test(token)) return 'use straight double quotes (")';
  if (token.startsWith("```")) return "remove the ``` lines that were copied with it";
  if (token.startsWith("#")) return "a comment starts with //, not #";
  if (/^(True|False|None)$/.test(token)) return "write true, false and null in lower case";
  if (/^[，：]/.test(token)) return "use an ASCII comma or colon, not a full-width one";
  return EXPECTED[printParseErrorCode(error)] ?? "names and text need double quotes";
}
