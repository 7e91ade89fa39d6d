/** Words as a POSIX shell must be given them. */
export function shellLine(words: string[]): string {
  return words.map((word) => /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
}
