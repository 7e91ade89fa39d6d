// Reads the values of a payload, whose shape is not ours to rely on.
import { hash } from "../../base/hash.ts";

/** A JSON object from an agent, of which nothing is assumed. */
export type Payload = Record<string, unknown>;

/** The value if it is text that is not empty. */
export function text(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** An id, a name or a path: text of a size that can be stored. */
export function label(value: unknown): string | undefined {
  return text(value)?.slice(0, 1000);
}

/** The value if it is an object, or the JSON of one, and otherwise an empty one. */
export function object(value: unknown): Payload {
  try {
    const parsed = typeof value === "string" ? JSON.parse(value) : value;
    return typeof parsed === "object" && parsed !== null ? parsed : {};
  } catch {
    return {};
  }
}

/** The value if it is a list, and otherwise an empty one. */
export function list(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Names a value without storing it. The order of an object's keys does not matter. */
export function fingerprint(...values: unknown[]): string {
  return hash(values.map((value) => outline(value)).join("\n"));
}

function outline(value: unknown, depth = 0): string {
  // The ends and the length of a long text tell it apart as well as the whole, at a fixed cost.
  if (typeof value === "string") {
    return value.length > 8192 ? value.slice(0, 4096) + value.length + value.slice(-4096) : value;
  }
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (depth > 8) return "";
  return Object.keys(value).sort().map((key) => `${key}=${outline((value as Payload)[key], depth + 1)}`).join();
}
