/** A name without its case and separators, so that `botToken` and `bot-token` both meet `bot_token`. */
export function squash(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** The known word that a misspelt one most likely stands for. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const typed = squash(word).slice(0, 40);
  let best: string | undefined;
  let least = typed.length > 6 ? 3 : 2;
  for (const candidate of known) {
    const edits = distance(typed, squash(candidate));
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best ?? known.find((candidate) => typed.length > 2 && squash(candidate).includes(typed));
}

/** Ends a complaint about a word: the likely spelling, or else all that are known. */
export function suggest(word: string, known: readonly string[]): string {
  const likely = nearest(word, known);
  return likely ? `did you mean "${likely}"?` : `use one of ${known.join(", ")}`;
}

/** How many insertions, deletions, substitutions and swaps of neighbours lie between two words. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = rows[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const swap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2][j - 2] + 1 : Infinity;
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]), swap);
    }
  }
  return rows[a.length][b.length];
}
