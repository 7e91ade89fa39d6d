import { constants, writeFileSync } from "node:fs";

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
