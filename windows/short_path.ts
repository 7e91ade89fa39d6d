import { wide } from "./wide.ts";

const MAX_UNITS = 32_768;

/** The 8.3 form of a path. It is the path itself if that does not exist or its volume keeps no short names. */
export function shortPath(path: string): string {
  const kernel = Deno.dlopen("kernel32.dll", {
    GetShortPathNameW: { parameters: ["buffer", "buffer", "u32"], result: "u32" },
  });
  const units = new Uint16Array(MAX_UNITS);
  const length = kernel.symbols.GetShortPathNameW(wide(path), units, units.length);
  kernel.close();
  return length === 0 ? path : String.fromCharCode(...units.subarray(0, length));
}
