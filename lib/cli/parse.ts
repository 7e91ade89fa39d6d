import { resolve } from "node:path";
import { parseArgs, type ParseArgsOptionsConfig } from "node:util";
import { locate, LOCATION_FLAGS } from "../base/locations.ts";
import { suggest } from "../base/suggest.ts";
import { type Invocation, UsageError } from "./kit/command.ts";
import { type CommandSpec, GLOBAL_OPTIONS } from "./table.ts";

/** Reads a command's arguments as the table describes them. Throws a `UsageError` that names the mistake. */
export function parse(command: Partial<CommandSpec>, words: string[]): Invocation {
  const known = { ...command.options, ...GLOBAL_OPTIONS };
  const options: ParseArgsOptionsConfig = {};
  for (const [name, { value, short }] of Object.entries(known)) {
    options[name] = { type: value ? "string" : "boolean", ...(short && { short }) };
  }
  // Prose such as "- 3 tests fixed" is text, though it starts like an option.
  const masked = words.map((word) => /^-[^=\s]*\s/.test(word) ? "text" : word);
  const { tokens } = parseArgs({ args: masked, options, strict: false, allowPositionals: true, tokens: true });
  const args: string[] = [];
  const flags = new Set<string>();
  const values: Invocation["values"] = {};
  for (const token of tokens) {
    if (token.kind === "positional") args.push(words[token.index]);
    if (token.kind !== "option") continue;
    const { name, rawName, value, inlineValue, index } = token;
    if (!Object.hasOwn(known, name)) {
      throw new UsageError(`Unknown option ${rawName}: ${suggest(name, Object.keys(known).map((key) => `--${key}`))}`);
    }
    const option = known[name];
    if (!option.value) {
      if (value !== undefined) throw new UsageError(`${rawName} takes no value`);
      flags.add(name);
    } else if (!value || (!inlineValue && value.startsWith("--"))) {
      throw new UsageError(`${rawName} needs a value: ${rawName} ${option.value}`);
    } else {
      values[name] = choose(inlineValue ? value : words[index + 1], option.choices);
    }
  }
  const { args: expected = [], endsInText } = command;
  const choices = command.takesOtherWords ? undefined : command.choices;
  const repeats = expected[0]?.endsWith("...");
  const most = repeats || endsInText ? Infinity : expected.length;
  if (args.length > most) throw new UsageError(`Unexpected argument "${args[most]}"`);
  const chosen = args.map((arg, index) => index === 0 || repeats ? choose(arg, choices) : arg);
  const missing = expected[args.length];
  if (missing && !missing.startsWith("[")) throw new UsageError(`An argument is missing: ${missing}`);
  // Hooks carry these paths, and one that leads through the current folder would break when that is deleted.
  for (const name of LOCATION_FLAGS) if (values[name]?.startsWith(".")) values[name] = resolve(values[name]);
  return { args: chosen, flags, values, locations: locate(values) };
}

function choose(word: string, choices?: readonly string[]): string {
  if (!choices) return word;
  if (choices.includes(word.toLowerCase())) return word.toLowerCase();
  throw new UsageError(`Unknown value "${word}": ${suggest(word, choices)}`);
}
