import { isDeepStrictEqual } from "node:util";
import { WINDOWS } from "../../base/env.ts";
import { locationFlags, type Locations } from "../../base/locations.ts";
import { shellLine } from "../../base/shell.ts";

/** Whether two sets of locations name the same files. */
export function isSamePlace(a: Locations, b: Locations): boolean {
  return isDeepStrictEqual(locationFlags(a), locationFlags(b));
}

/** The locations that these installations use, each once. */
export function distinctLocations(installations: { locations: Locations }[]): Locations[] {
  const all = installations.map(({ locations }) => locations);
  return all.filter((each, at) => all.findIndex((other) => isSamePlace(each, other)) === at);
}

/** An option with a path, as a person must type it. */
export function typedOption(name: string, path: string): string {
  return `--${name} ${WINDOWS ? `"${path}"` : shellLine([path])}`;
}

/** The options that a person types to make a command use these locations. */
export function locationOptions(locations: Locations): string {
  return Object.entries(locationFlags(locations)).map(([name, path]) => typedOption(name, path)).join(" ");
}
