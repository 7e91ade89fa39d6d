import { print, style } from "./kit/output.ts";
import { outputWidth, printTable, printWrapped } from "./kit/wrap.ts";
import { COMMANDS, GLOBAL_OPTIONS, LISTED_COMMANDS, type Option } from "./table.ts";

/** One command's usage line. */
export function usage(name: string): string {
  return ["Usage: beckon", name, ...COMMANDS[name].args ?? [], "[options]"].join(" ");
}

/** Prints one command's help, or with no name the list of commands. */
export function printHelp(name?: string): void {
  if (name === undefined) {
    print("Beckon calls you back to a coding agent, only when you are needed.\n\nUsage: beckon COMMAND [options]");
    printSection("Commands", LISTED_COMMANDS.map(([name, { summary }]) => [name, summary]));
  } else {
    const { summary, details, options, choices, args = [] } = COMMANDS[name];
    print(`${usage(name)}\n`);
    printWrapped([`${summary}.`, details].filter(Boolean).join(" "), "", outputWidth(80));
    if (choices && args[0]?.includes("AGENT")) {
      printWrapped(`AGENT is one of ${choices.join(", ")}.`, "", outputWidth(80));
    }
    if (options) printSection("Options", optionRows(options));
  }
  printSection("Global options", optionRows(GLOBAL_OPTIONS));
}

function printSection(heading: string, rows: string[][]): void {
  print(`\n${style.bold(heading)}`);
  printTable(rows, "  ", outputWidth(80));
}

function optionRows(options: Record<string, Option>): string[][] {
  return Object.entries(options).map(([name, { short, value, choices, help }]) => [
    `${short ? `-${short},` : "   "} --${name}${value ? ` ${value}` : ""}`,
    choices ? `${help} (${choices.join(", ")})` : help,
  ]);
}
