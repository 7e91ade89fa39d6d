import manifest from "../../deno.json" with { type: "json" };
import { suggest } from "../base/suggest.ts";
import { UsageError } from "./kit/command.ts";
import { COMMANDS, GLOBAL_OPTIONS, LISTED_COMMANDS } from "./table.ts";

// These and the parser are imported late, because they would slow the worker, and a hook with options before its name.
const help = () => import("./help.ts");
const output = () => import("./kit/output.ts");

/** Runs a command line, such as `["mute", "30m"]`, and returns the exit code. */
export async function dispatch(words: string[]): Promise<number> {
  let nameIndex = 0;
  while (words[nameIndex]?.startsWith("-")) nameIndex += GLOBAL_OPTIONS[words[nameIndex].slice(2)]?.value ? 2 : 1;
  const name: string | undefined = words[nameIndex] === "help" ? words[nameIndex + 1] : words[nameIndex];
  const rest = words.toSpliced(nameIndex, 1);
  const options = rest.includes("--") ? rest.slice(0, rest.indexOf("--")) : rest;
  const command = name !== undefined && Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  const wantsHelp = words[nameIndex] === "help" || options.includes("--help") || options.includes("-h");
  const debug = options.includes("--debug");
  try {
    if (name !== undefined && !command) {
      throw new UsageError(`Unknown command "${name}": ${suggest(name, LISTED_COMMANDS.map(([name]) => name))}`);
    }
    if (options.includes("--version") || options.includes("-V")) (await output()).print(`beckon ${manifest.version}`);
    else if (wantsHelp) (await help()).printHelp(name);
    else if (command && "runUnparsed" in command) await command.runUnparsed(rest.filter((word) => word !== "--debug"));
    else {
      const invocation = (await import("./parse.ts")).parse(command ?? {}, rest);
      if (debug) console.error(`beckon ${manifest.version} ${JSON.stringify(invocation.locations)}`);
      if (command) return await (await command.load())(invocation) ?? 0;
      (await help()).printHelp();
    }
    return 0;
  } catch (error) {
    // The reader has seen enough, as with `beckon log | head`.
    if (error instanceof Deno.errors.BrokenPipe) return 0;
    const { plain } = await output();
    console.error(debug ? error : `beckon: ${plain(error instanceof Error ? error.message : String(error))}`);
    if (!(error instanceof UsageError)) return 1;
    console.error(command ? (await help()).usage(name!) : "Run beckon --help for the commands.");
    return 2;
  }
}
