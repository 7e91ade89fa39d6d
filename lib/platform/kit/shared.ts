// Each waiting alert asks about its place every second, and most of the questions are the same.

/** Just under the worker's interval, so that each round of questions gets new answers. */
export const ONE_ROUND_MS = 800;
/** For what hardly ever changes, such as a process's parent. */
export const SELDOM_MS = 10_000;

const SWEEP_ABOVE = 500;

const all: Map<unknown, unknown>[] = [];

/** Returns a function that asks only if nobody has asked with that key in the last `keepMs`, or is still asking. */
export function sharedAnswers<T>(keepMs: number): (key: string | number, ask: () => Promise<T>) => Promise<T> {
  const answers = new Map<string | number, { answer: Promise<T>; expiresAt: number }>();
  all.push(answers);
  return (key, ask) => {
    const now = performance.now();
    const known = answers.get(key);
    if (known && known.expiresAt > now) return known.answer;
    if (answers.size > SWEEP_ABOVE) {
      for (const [other, { expiresAt }] of answers) if (expiresAt <= now) answers.delete(other);
    }
    const entry = { answer: ask(), expiresAt: Infinity };
    const startAgeing = (): number => entry.expiresAt = now + keepMs;
    entry.answer.then(startAgeing, startAgeing);
    answers.set(key, entry);
    return entry.answer;
  };
}

/** Makes every next question a new one. Going somewhere needs the present, and changes it. */
export function forgetAnswers(): void {
  for (const answers of all) answers.clear();
}
