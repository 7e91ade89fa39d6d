/** For each of some files, a text that changes whenever the file does. */
export type Stamps = Record<string, string>;

export function stampOf(path: string): string {
  try {
    const { mtime, size, ino } = Deno.statSync(path);
    return `${mtime?.getTime()} ${size} ${ino}`;
  } catch {
    return "missing";
  }
}

/** Whether none of the files has changed, come or gone. */
export function stampsHold(stamps: Stamps): boolean {
  return Object.entries(stamps).every(([path, stamp]) => stampOf(path) === stamp);
}
