// Remembers answers that take time to get, so that the policy never waits for one, and many alerts cost little.
import { PENDING } from "../policy/inputs.ts";

interface Answer<T> {
  value?: T;
  askedAt: number;
  asking?: boolean;
  /** A send waits for it. */
  awaited?: boolean;
}

export interface Question<T> {
  key: string;
  now: number;
  /** An answer from before this time is given, and asked for again. */
  refreshBefore: number;
  /** An answer from before this time is not given at all. */
  uselessBefore: number;
  ask(): PromiseLike<T | undefined>;
}

/** An answer that nobody has asked about for this long is forgotten. */
const FORGET = 10 * 60_000;

/** Returns a function that gives the latest answer to a question. `wake` is called when one has changed or is awaited. */
export function answerCache<T>(wake: () => void): (question: Question<T>) => Answer<T> | typeof PENDING {
  const answers = new Map<string, Answer<T>>();
  let sweptAt = -Infinity;
  return ({ key, now, refreshBefore, uselessBefore, ask }) => {
    if (Math.abs(now - sweptAt) > FORGET) {
      for (const [old, { askedAt, asking }] of answers) if (!asking && askedAt < sweptAt) answers.delete(old);
      sweptAt = now;
    }
    const answer = answers.get(key) ?? answers.set(key, { askedAt: -Infinity }).get(key)!;
    // The clock has been set back.
    if (answer.askedAt > now) answer.askedAt = -Infinity;
    answer.awaited = answer.askedAt < uselessBefore;
    if (!answer.asking && (answer.awaited || answer.askedAt < refreshBefore)) {
      answer.asking = true;
      ask().then((value) => {
        const isNews = answer.awaited || JSON.stringify(value) !== JSON.stringify(answer.value);
        Object.assign(answer, { value, askedAt: now, asking: false, awaited: false });
        if (isNews) wake();
      });
    }
    return answer.awaited ? PENDING : answer;
  };
}
