// A setting is declared once. Its type, its validation, the wizard, `beckon config` and the JSON Schema follow from that.
import type { Value } from "./values.ts";

interface SettingInfo<T> {
  description: string;
  /** Its key in the file, if that is not the name of its field. */
  name?: string;
  /** Where a person finds the value. */
  find?: string;
  /** A credential: masked when typed or printed, and removed from every error. */
  secret?: boolean;
  /** Stands in for a value that is not valid, where the default would be the unsafe guess. */
  ifInvalid?: T;
}

export interface Setting<T = unknown> extends Value<T>, SettingInfo<T> {
  required: boolean;
  default?: T;
}

/** The settings of one object in the file, by the names of their fields. */
export type Settings = Record<string, Setting>;

/** The values that some settings give. */
export type Values<S extends Settings> = { [Field in keyof S]: S[Field] extends Setting<infer T> ? T : never };

export type NamedSetting = Setting & { name: string };

/** A setting without which its channel cannot work. */
export function required<T>(value: Value<T>, info: SettingInfo<T>): Setting<T> {
  return { ...value, ...info, required: true };
}

/** A setting that may be left out. */
export function optional<T>(value: Value<T>, info: SettingInfo<T>): Setting<T | undefined> {
  return { ...value, ...info, required: false };
}

/** A setting with a default. */
export function preset<T>(value: Value<T>, fallback: NoInfer<T>, info: SettingInfo<NoInfer<T>>): Setting<T> {
  return { ...value, ...info, required: false, default: fallback };
}

/** Lists some settings in their order, each with its key in the file. */
export function listSettings(settings: Settings): (NamedSetting & { field: string })[] {
  return Object.entries(settings).map(([field, setting]) => ({ name: field, ...setting, field }));
}

/** The keys that some settings have in the file. */
export function keysOf(settings: Settings): string[] {
  return listSettings(settings).map(({ name }) => name);
}

/** Reads one setting. `problem` follows the setting's name in a sentence, and never quotes the value. */
export function readSetting<T>(setting: Setting<T>, written: unknown): { value?: T; problem?: string } {
  // Example files ship "" for whatever is not filled in.
  if (written === undefined || written === null || (typeof written === "string" && !written.trim())) {
    return setting.required ? { problem: "is missing" } : { value: setting.default };
  }
  const value = setting.read(written);
  if (value !== undefined) return { value };
  return { value: setting.ifInvalid ?? setting.default, problem: `must be ${setting.expects}` };
}
