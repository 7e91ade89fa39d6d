import * as z from "zod/mini";

/** What the configuration's schema, the wizard, masking and the docs know about one setting. */
export interface SettingInfo {
  description: string;
  /** Where a person finds the value. */
  find?: string;
  /** A credential: masked when typed or printed, and removed from every error. */
  secret?: boolean;
}

/** A type of value: what the file may hold, and how that is read. */
export interface Value<T> {
  input: z.ZodMiniType;
  /** Gives undefined for a value that is not valid. */
  read(value: unknown): T | undefined;
  /** Completes "must be". */
  expects: string;
  choices?: readonly string[];
}

/** One setting of a channel, as data. */
export interface Setting extends SettingInfo {
  name: string;
  required: boolean;
  default?: unknown;
  choices?: readonly string[];
}

const described = new WeakMap<object, Omit<Setting, "name">>();
const scalar = z.union([z.string(), z.number()]);

/** Text. A number is taken as its digits, because people leave the quotes off ids. */
export const text: Value<string> = { input: scalar, read: (value) => String(value).trim(), expects: "text" };

/** Text of a given form. */
export function matching(pattern: RegExp, expects: string): Value<string> {
  return { input: scalar, read: (value) => pattern.exec(String(value).trim())?.[0], expects };
}

/** A credential that travels in a header or a path, where nothing but visible ASCII can. */
export const token = matching(/^[!-~]+$/, "a token with no space or special character");

/** A web address. */
export const address: Value<string> = {
  input: z.string(),
  read: (value) => /^\s*https?:\/\//i.test(String(value)) ? URL.parse(String(value))?.href : undefined,
  expects: "an address that starts with https:// or http://",
};

/** A web address to which paths are added, so it has no slash at the end. */
export const server: Value<string> = { ...address, read: (value) => address.read(value)?.replace(/\/+$/, "") };

/** One of a few words, in any case. */
export function choice<const T extends string>(...choices: T[]): Value<T> {
  const read = (value: unknown): T | undefined =>
    choices.find((word) => word.toLowerCase() === String(value).trim().toLowerCase());
  return { input: z.string(), read, expects: `one of ${choices.join(", ")}`, choices };
}

/** A number within bounds, with or without quotes. */
export function number(min: number, max: number, { whole = true } = {}): Value<number> {
  const valid = (value: number): boolean => value >= min && value <= max && (!whole || Number.isInteger(value));
  const expects = `a ${whole ? "whole " : ""}number from ${min} to ${max}`;
  return { input: scalar, read: (value) => valid(Number(value)) ? Number(value) : undefined, expects };
}

/** One name, or a list of them. */
export const names: Value<string[]> = {
  input: z.union([z.string(), z.array(z.string())]),
  read: (value) => [value as string].flat().map((name) => name.trim()).filter(Boolean),
  expects: "a name or a list of names",
};

/** A setting without which the channel cannot work. */
export function required<T>(value: Value<T>, info: SettingInfo): z.ZodMiniType<T> {
  return setting(value, { ...info, required: true }) as z.ZodMiniType<T>;
}

/** A setting that may be left out. */
export function optional<T>(value: Value<T>, info: SettingInfo): z.ZodMiniType<T | undefined> {
  return setting(value, { ...info, required: false });
}

/** A setting with a default. */
export function preset<T>(value: Value<T>, fallback: NoInfer<T>, info: SettingInfo): z.ZodMiniType<T> {
  return setting(value, { ...info, required: false, default: fallback }) as z.ZodMiniType<T>;
}

/** Lists the settings in a channel's schema, in their order. */
export function settingsOf({ settings }: { settings: z.ZodMiniObject }): Setting[] {
  return Object.entries(settings.shape).map(([name, schema]) => ({ name, ...described.get(schema)! }));
}

// A blank value counts as absent: example files ship "" for whatever is not filled in.
function setting<T>(value: Value<T>, info: Omit<Setting, "name">): z.ZodMiniType<T | undefined> {
  const problem = (input: unknown): string => input === undefined ? "is missing" : `must be ${value.expects}`;
  const read = z.transform((input, { issues }) => {
    const blank = input === undefined || input === null || (typeof input === "string" && !input.trim());
    const result = blank ? info.default as T : value.read(input);
    if (result === undefined && (info.required || !blank)) {
      issues.push({ code: "custom", input, message: problem(blank ? undefined : input) });
    }
    return result;
  });
  const input = z.union([value.input, z.null()], { error: (issue) => problem(issue.input) });
  const schema = z.pipe(info.required ? input : z.optional(input), read);
  described.set(schema, { ...info, choices: value.choices });
  z.globalRegistry.add(input, { description: info.description, default: info.default, examples: value.choices });
  return schema;
}
