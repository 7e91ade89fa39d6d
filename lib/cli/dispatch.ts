import manifest from "../../deno.json" with { type: "json" };
import { suggest } from "../base/suggest.ts";
import { printHelp, usage } from "./help.ts";
import { UsageError } from "./kit/command.ts";
import { plain, print } from "./kit/output.ts";
import { COMMANDS, GLOBAL_OPTIONS } from "./table.ts";

/** Runs a command line, such as `["install", "codex"]`, and returns the exit code. */
export async function dispatch(words: string[]): Promise<number> {
  let at = 0;
  while (words[at]?.startsWith("-")) at += GLOBAL_OPTIONS[words[at].slice(2)]?.value ? 2 : 1;
  const name: string | undefined = words[at] === "help" ? words[at + 1] : words[at];
  const rest = words.toSpliced(at, 1);
  const options = rest.includes("--") ? rest.slice(0, rest.indexOf("--")) : rest;
  const row = name !== undefined && Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  const debug = options.includes("--debug");
  try {
    if (name !== undefined && !row) {
      const listed = Object.keys(COMMANDS).filter((name) => !COMMANDS[name].hidden);
      throw new UsageError(`Unknown command "${name}": ${suggest(name, listed)}`);
    }
    if (options.includes("--version") || options.includes("-V")) print(`beckon ${manifest.version}`);
    else if (words[at] === "help" || options.includes("--help") || options.includes("-h")) printHelp(name);
    else if (row && "raw" in row) await row.raw(rest.filter((word) => word !== "--debug"));
    else {
      // Imported late, because node:util would slow a hook that has options before its name.
      const invocation = (await import("./parse.ts")).parse(row ?? {}, rest);
      if (debug) console.error(`beckon ${manifest.version} ${JSON.stringify(invocation.locations)}`);
      if (row) return await (await row.load())(invocation) ?? 0;
      printHelp();
    }
    return 0;
  } catch (error) {
    // The reader has seen enough, as with `beckon log | head`.
    if (error instanceof Deno.errors.BrokenPipe) return 0;
    console.error(debug ? error : `beckon: ${plain(error instanceof Error ? error.message : String(error))}`);
    if (!(error instanceof UsageError)) return 1;
    console.error(row ? usage(name!) : "Run beckon --help for the commands.");
    return 2;
  }
}
