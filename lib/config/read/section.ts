import { keysOf, listSettings, readSetting, type Settings, type Values } from "../../base/settings.ts";
import { squash, suggest } from "../../base/suggest.ts";
import { asWord } from "../../base/values.ts";
import { isSection, type Section } from "./document.ts";

/** Takes one sentence on what is wrong. It names keys, and quotes no value that could be a credential. */
export type Complain = (text: string) => void;

/** Whether a key is a comment in disguise, as strict JSON makes people write them, or an editor's `$schema`. */
export function isRemark(key: string): boolean {
  return /^(\$|_|\/\/|#|(comment|note|remark|description)s?$)/i.test(key);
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

/** Validates each setting on its own, so that a bad one gets its default and the others count. */
export function readSettings<S extends Settings>(settings: S, known: Section, path: string, complain: Complain) {
  const values: Section = {};
  for (const setting of listSettings(settings)) {
    const { name, field, find } = setting;
    const garbled = isGarbled(known[name]);
    const { value, problem } = readSetting(setting, garbled ? setting.ifInvalid : known[name]);
    const hint = find && !(name in known) ? ` (${find})` : "";
    if (garbled || problem) complain(`${path && `${path}.`}${name} ${garbled ? GARBLED : problem}${hint}`);
    if (value !== undefined) values[field] = value;
  }
  return values as Values<S>;
}

/** Reads a small object with an `enabled` key, for which a bare `true` or `false` may stand. */
export function readSwitchable<S extends Settings>(settings: S, raw: unknown, path: string, complain: Complain) {
  const { known, unknown } = sortKeys(isSection(raw) ? raw : { enabled: raw }, keysOf(settings));
  for (const [key] of unknown) complain(unknownKey(path, key, keysOf(settings)));
  return readSettings(settings, known, path, complain);
}

/** What to say of a value for which `isGarbled` holds. */
export const GARBLED = "has bytes that are not UTF-8: save the file as UTF-8";

/** Whether decoding had to replace some of a value's bytes. */
export function isGarbled(value: unknown): boolean {
  return asWord(value).includes("\ufffd");
}
