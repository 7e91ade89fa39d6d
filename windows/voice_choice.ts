/** An installed voice. */
export interface Voice {
  /** Such as "Microsoft Zira Desktop". */
  name: string;
  /** Such as "en-US". */
  locale: string;
}

/**
 * The voices to try, best first: those that `wanted` names, each by words of its name or by its locale, then those
 * that speak `locale`, then the user's default, which is the first of `installed`.
 */
export function rankVoices<V extends Voice>(installed: V[], wanted: string[], locale: string): V[] {
  const speaks = (voice: Voice, tag: string): boolean =>
    `${voice.locale}-`.toLowerCase().startsWith(`${tag.toLowerCase().replace("_", "-")}-`);
  const named = (wish: string): V[] => installed.filter((voice) => hasWords(voice.name, wish) || speaks(voice, wish));
  const speakers = installed.filter((voice) => speaks(voice, locale));
  return [...new Set([...wanted.flatMap(named), ...speakers, ...installed.slice(0, 1)])];
}

function hasWords(name: string, words: string): boolean {
  return ` ${name} `.toLowerCase().includes(` ${words.trim()} `.toLowerCase());
}
