// Reads and writes a stored JSON format that has a version.
import * as z from "zod/mini";

/** Turns an object of one version into the next version's. */
export type Migration = (stored: Record<string, unknown>) => Record<string, unknown>;

export interface Format<T> {
  schema: z.ZodMiniType<T>;
  /** The first turns version 1 into version 2, so the current version is one more than their number. */
  migrations: Migration[];
  /** The field that holds the version, if it is not `version`. An object without it is of version 1. */
  versionField?: string;
}

/** What a stored text turned out to be. A `newer` one is for a later Beckon: never delete or overwrite it. */
export type Decoded<T> =
  | { status: "ok"; value: T }
  | { status: "newer" | "damaged"; value?: undefined };

/** An object's schema that keeps unknown fields, since a later Beckon may add optional ones to the same version. */
export const storedObject = z.looseObject as unknown as typeof z.object;

/** Parses, migrates and validates a stored text. */
export function decode<T>({ schema, migrations, versionField = "version" }: Format<T>, text: string): Decoded<T> {
  try {
    const { [versionField]: version = 1, ...stored } = JSON.parse(text);
    if (!Number.isInteger(version) || version < 1) return { status: "damaged" };
    if (version > migrations.length + 1) return { status: "newer" };
    const current = migrations.slice(version - 1).reduce((value, migrate) => migrate(value), stored);
    return { status: "ok", value: schema.parse(current) };
  } catch {
    return { status: "damaged" };
  }
}

/** The text to store, in the current version. */
export function encode<T>({ migrations, versionField = "version" }: Format<T>, value: T, indent?: number): string {
  return JSON.stringify({ [versionField]: migrations.length + 1, ...value }, null, indent);
}
