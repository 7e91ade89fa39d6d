// Our words go in front of the user's own in `notify`, so that theirs, with any comments, are never rewritten.
import { isDeepStrictEqual } from "node:util";
import { parse, TomlError } from "smol-toml";
import { Unparsable } from "../../base/unparsable.ts";
import { lineEnding } from "../../base/whitespace.ts";
import { isHookCommand } from "../kit/entry.ts";

/** What follows this word is the user's program, which the hook starts with the same payload. */
const THEN = "--then";
const WRAPPED = /[\\/]beckon[\\/]+(codex\.sh|hook\.js|beckon(\.exe)?\W+hook)\\*"/;
const OPENING = /^[ \t]*(["']?)notify\1[ \t]*=[ \t]*\[/gm;
const WORD = String.raw`\s*(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*')\s*`;

/** Parses config.toml. */
export function parseToml(text: string): Record<string, unknown> {
  try {
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = error.message.split("\n")[0].replace("Invalid TOML document: ", "");
    throw new Unparsable(reason, text.split("\n", error.line - 1).reduce((sum, line) => sum + line.length + 1, 0));
  }
}

function wordsOf(text: string): string[] | undefined {
  const { notify } = parseToml(text);
  if (notify === undefined || Array.isArray(notify)) return notify;
  throw new Unparsable("notify must be an array", Math.max(0, text.search(/^\s*notify/m)));
}

/** Tries `change` on each line that looks like `notify`: a table or a string can hold such a line too. */
function rewrite(text: string, wanted: string[] | undefined, change: (from: number, to: number) => string): string {
  for (const { index, 0: opening } of text.matchAll(OPENING)) {
    const changed = change(index, index + opening.length);
    try {
      if (isDeepStrictEqual(wordsOf(changed), wanted)) return changed;
    } catch {
      // That line was inside a string, which the change broke.
    }
  }
  throw new Unparsable("notify is written in a way that Beckon cannot edit", Math.max(0, text.search(OPENING)));
}

/**
 * Another tool can take `notify` over and keep our words as one of its own, in JSON. It then runs our hook, and only it
 * knows how to change that word.
 */
export function wrappedNotify(text: string): string[] {
  const words = wordsOf(text) ?? [];
  const at = words.findIndex((word) => WRAPPED.test(word));
  return at < 0 ? [] : [`another tool keeps Beckon's command inside its own notify, after ${words[at - 1]}`];
}

/** Makes `notify` run `command`, and through it whatever it ran before, unless that runs our hook already. */
export function addNotify(text: string, command: string[]): string {
  if (wrappedNotify(removeNotify(text)).length > 0) return removeNotify(text);
  const now = wordsOf(text) ?? [];
  if (isDeepStrictEqual(now.slice(0, now.includes(THEN) ? now.indexOf(THEN) : undefined), command)) return text;
  const clean = removeNotify(text);
  const theirs = wordsOf(clean);
  const ours = theirs?.length ? [...command, THEN] : command;
  const written = ours.map((word) => JSON.stringify(word)).join(", ");
  if (theirs) {
    const inserted = theirs.length > 0 ? `${written}, ` : written;
    return rewrite(clean, [...ours, ...theirs], (_, to) => clean.slice(0, to) + inserted + clean.slice(to));
  }
  // A key must come before the first table, and a schema directive before everything.
  return clean.replace(/^(#:schema.*\r?\n)?/, (directive) => `${directive}notify = [${written}]${lineEnding(clean)}`);
}

/** Gives `notify` back to the user's program, or removes it if there was none. */
export function removeNotify(text: string): string {
  const words = wordsOf(text);
  if (!words || !isHookCommand(words)) return text;
  const count = words.indexOf(THEN) + 1;
  if (count > 0) {
    const ours = new RegExp(`^(?:${WORD},){${count}} ?`);
    return rewrite(text, words.slice(count), (_, to) => text.slice(0, to) + text.slice(to).replace(ours, ""));
  }
  const line = new RegExp(String.raw`^(?:${WORD},?)*\s*\][ \t]*(\r?\n)?`);
  return rewrite(text, undefined, (from, to) => text.slice(0, from) + text.slice(to).replace(line, ""));
}
