// The types of value that a setting can have. Each takes what people really type, and gives one tidy form.
import { squash } from "./suggest.ts";
import { parseDuration } from "./time.ts";

export interface Value<T> {
  /** Gives undefined for a value that is not valid. */
  read(written: unknown): T | undefined;
  /** The file's form of a value, where that differs. */
  write?(value: T): unknown;
  /** Completes "must be". */
  expects: string;
  /** The JSON Schema of the tidy form, for editors. */
  json: Record<string, unknown>;
  choices?: readonly string[];
}

/** Any value as a word to look up. `String` would throw on an object with a key named toString. */
export function asWord(value: unknown): string {
  return typeof value === "string" ? value.trim() : JSON.stringify(value) ?? "";
}

/** A number for text that is one. Anything else is returned as it is. */
export function asNumber(value: unknown): unknown {
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(asWord(value)) ? Number(value) : value;
}

export const flag: Value<boolean> = {
  read: (written) =>
    /^(true|yes|on|1)$/i.test(asWord(written)) || (/^(false|no|off|0)$/i.test(asWord(written)) ? false : undefined),
  expects: "true or false",
  json: { type: "boolean" },
};

/** A number is taken as its digits, because people leave the quotes off ids. */
export const text: Value<string> = {
  read: (written) => typeof written === "string" || typeof written === "number" ? asWord(written) : undefined,
  expects: "text",
  json: { type: ["string", "number"] },
};

/** Text that `parse` makes something of. */
export function parsed<T>(parse: (text: string) => T | undefined, expects: string): Value<T> {
  const read = (written: unknown) => text.read(written) === undefined ? undefined : parse(asWord(written));
  return { read, expects, json: text.json };
}

/** Text of a given form. */
export function matching(pattern: RegExp, expects: string): Value<string> {
  return parsed((text) => pattern.exec(text)?.[0], expects);
}

/** A credential that travels in a header or a path, where nothing but visible ASCII can. */
export const token = matching(/^[!-~]+$/, "a token with no space or special character");

export const address = parsed(
  (text) => /^https?:\/\//i.test(text) ? URL.parse(text)?.href : undefined,
  "an address that starts with https:// or http://",
);

/** A web address to which paths are added. It loses the slashes at its end, and the "#/" that a web app adds. */
export const server = parsed((text) => address.read(text)?.replace(/\/*(#.*)?$/, ""), address.expects);

export const regularExpression: Value<RegExp> = {
  ...parsed((text) => {
    try {
      return new RegExp(text);
    } catch {
      return undefined;
    }
  }, 'a regular expression, such as "^Bash$" or ".*"'),
  write: ({ source }) => source,
};

/** One of a few words, in any case. */
export function choice<const T extends string>(...choices: T[]): Value<T> {
  const read = (written: unknown) => choices.find((word) => squash(word) === squash(asWord(written)));
  return { read, expects: `one of ${choices.join(", ")}`, json: { enum: choices }, choices };
}

/** A whole number within bounds, with or without quotes. */
export function number(min: number, max: number): Value<number> {
  return {
    read: (written) => Number.isInteger(asNumber(written)) ? within(Number(written), min, max) : undefined,
    expects: `a whole number from ${min} to ${max}`,
    json: { type: "integer", minimum: min, maximum: max },
  };
}

/** A number of seconds, or a duration with its units. */
export function seconds(min = 0, max = 86_400): Value<number> {
  const expects = `seconds, such as 15 or "5m", from ${min} to ${max}`;
  return parsed((text) => within(parseDuration(text) ?? asNumber(text), min, max), expects);
}

function within(value: unknown, min: number, max: number): number | undefined {
  return typeof value === "number" && value >= min && value <= max ? value : undefined;
}

/** An object whose keys match `key`, and whose values are all of one type. */
export function mapOf<T>(key: RegExp, item: Value<T>, expects: string): Value<Record<string, T>> {
  return {
    read(written) {
      if (typeof written !== "object" || Array.isArray(written)) return undefined;
      const pairs = Object.entries(written!).map(([name, value]) => [name, item.read(value)] as const);
      const isValid = pairs.every(([name, value]) => key.test(name) && value !== undefined);
      return isValid ? Object.fromEntries(pairs) as Record<string, T> : undefined;
    },
    expects,
    json: { type: "object", additionalProperties: item.json },
  };
}

/** A list of values, for which a single one may stand. One that is not valid spoils the list. */
export function listOf<T>(item: Value<T>, expects: string): Value<T[]> {
  return {
    read(written) {
      const items = [written].flat().filter((each) => asWord(each) !== "").map(item.read);
      return items.includes(undefined) ? undefined : items as T[];
    },
    expects,
    json: { anyOf: [item.json, { type: "array", items: item.json }] },
  };
}
