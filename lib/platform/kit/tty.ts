import { constants, writeFileSync } from "node:fs";

/** When the program on a terminal last read from it. Linux moves this time only once in eight seconds. */
export function lastReadOf(device: string): number | undefined {
  try {
    return Deno.statSync(device).atime?.getTime();
  } catch {
    // The window has been closed.
    return undefined;
  }
}

/** Writes a short escape sequence without waiting or adopting the terminal. Returns whether it was taken. */
export function writeSequence(device: string, sequence: string): boolean {
  try {
    const flag = constants.O_WRONLY | constants.O_NOCTTY | constants.O_NONBLOCK;
    writeFileSync(device, sequence, { flag: flag as unknown as string });
    return true;
  } catch {
    return false;
  }
}
