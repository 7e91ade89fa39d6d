/** Options by name, and the other words in order. */
export interface PlainArgs {
  flags: Record<string, string>;
  words: string[];
}

const VALUED = ["home", "config", "config-dir", "state-dir", "encoded", "session", "event"];

/**
 * Parses the arguments of the commands that agents run. They cannot afford `node:util`, and must not fail on an option
 * that they do not know.
 */
export function plainArgs(args: string[]): PlainArgs {
  const parsed: PlainArgs = { flags: {}, words: [] };
  for (let index = 0; index < args.length; index++) {
    const arg = args[index];
    const equals = arg.indexOf("=");
    if (!arg.startsWith("--")) parsed.words.push(arg);
    else if (equals > 0) parsed.flags[arg.slice(2, equals)] = arg.slice(equals + 1);
    else parsed.flags[arg.slice(2)] = VALUED.includes(arg.slice(2)) ? args[++index] ?? "" : "";
  }
  if (!parsed.flags.encoded) return parsed;
  const bytes = Uint8Array.fromBase64(parsed.flags.encoded, { alphabet: "base64url" });
  const { agent, ...flags } = JSON.parse(new TextDecoder().decode(bytes));
  return { flags: { ...parsed.flags, ...flags }, words: [agent, ...parsed.words] };
}
