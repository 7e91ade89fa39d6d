import type * as z from "zod/mini";
import { squash, suggest } from "../../base/suggest.ts";
import { isSection, type Section } from "./document.ts";
import { asWord } from "./schema.ts";

/** Takes one sentence on what is wrong. It names keys, and quotes no value that could be a credential. */
export type Complain = (text: string) => void;

type Shape = Record<string, z.ZodMiniType>;

/** Whether a key is a comment in disguise, as strict JSON makes people write them, or an editor's `$schema`. */
export function isRemark(key: string): boolean {
  return /^(\$|_|\/\/|#|comments?$)/.test(key);
}

/** A key or a word from the file, fit for a message. Anything long may be a credential in the wrong place. */
export function quote(word: string): string {
  return /^[\p{L}\d_ .*-]{0,24}$/u.test(word) && !/\d{4}/.test(word) ? `"${word}"` : '"…"';
}

/**
 * Sorts an object's members into those with a known key, under its proper spelling, and the rest. Remarks and members
 * left blank are dropped, and text is trimmed.
 */
export function sortKeys(raw: Section, keys: readonly string[]): { known: Section; unknown: [string, unknown][] } {
  const known: Section = {};
  const unknown: [string, unknown][] = [];
  for (const [typed, written] of Object.entries(raw)) {
    const value = typeof written === "string" ? written.trim() : written;
    if (isRemark(typed) || value === null || value === "") continue;
    const key = keys.find((key) => squash(key) === squash(typed));
    if (key === undefined) unknown.push([typed, value]);
    else if (key === typed || !Object.hasOwn(raw, key)) known[key] = value;
  }
  return { known, unknown };
}

/** The complaint about a key that `path` does not have. */
export function unknownKey(path: string, key: string, keys: readonly string[], meant = key): string {
  return `Unknown key ${quote(key)}${path && ` in ${path}`}: ${suggest(meant, keys)}`;
}

/** Validates each setting on its own, so that a bad one is left out and the others count. */
export function readSettings<S extends Shape>(
  shape: S,
  known: Section,
  path: string,
  complain: Complain,
): { [K in keyof S]?: z.output<S[K]> } {
  const settings: Section = {};
  for (const key of Object.keys(shape).filter((key) => key in known)) {
    const { success, data, error } = shape[key].safeParse(known[key]);
    const fault = isGarbled(known[key]) ? GARBLED : error?.issues[0].message;
    if (success && !fault) settings[key] = data;
    else complain(`${path && `${path}.`}${key} ${fault}`);
  }
  return settings as { [K in keyof S]?: z.output<S[K]> };
}

/** Reads a small object with an `enabled` key, for which a bare `true` or `false` may stand. */
export function readSwitchable<S extends Shape>(shape: S, raw: unknown, path: string, complain: Complain) {
  const keys = Object.keys(shape);
  const { known, unknown } = sortKeys(isSection(raw) ? raw : { enabled: raw }, keys);
  for (const [key] of unknown) complain(unknownKey(path, key, keys));
  return readSettings(shape, known, path, complain);
}

/** What to say of a value for which `isGarbled` holds. */
export const GARBLED = "has bytes that are not UTF-8: save the file as UTF-8";

/** Whether decoding had to replace some of a value's bytes. */
export function isGarbled(value: unknown): boolean {
  return JSON.stringify(value).includes("\ufffd");
}

/** Whether a value is what the predecessors' examples and guides put where a credential belongs. */
export function isPlaceholder(value: unknown): boolean {
  return /\byour[-_ ]|^<.*>$|\.\.\.|^123456:ABC-DEF|^my-claude-notify$|\/webhooks\/id\/token$/i.test(asWord(value));
}
