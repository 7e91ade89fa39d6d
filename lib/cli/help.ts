import { print, printTable, printWrapped, style } from "./command.ts";
import { COMMANDS, GLOBAL_OPTIONS, type Option } from "./table.ts";

/** One command's usage line. */
export function usage(name: string): string {
  return ["Usage: beckon", name, COMMANDS[name].usage, "[options]"].filter(Boolean).join(" ");
}

/** Prints one command's help, or with no name the list of commands. */
export function printHelp(name?: string): void {
  if (name === undefined) {
    print("Beckon calls you back to a coding agent, only when you are needed.\n\nUsage: beckon COMMAND [options]");
    print(style.bold("\nCommands"));
    printTable(Object.entries(COMMANDS).filter(([, row]) => !row.hidden).map(([name, row]) => [name, row.summary]));
  } else {
    const { summary, details, options, choices, usage: words } = COMMANDS[name];
    print(`${usage(name)}\n`);
    printWrapped([`${summary}.`, details].filter(Boolean).join(" "));
    if (choices && words?.includes("AGENT")) print(`AGENT is one of ${choices.join(", ")}.`);
    if (options) printOptions("Options", options);
  }
  printOptions("Global options", GLOBAL_OPTIONS);
}

function printOptions(heading: string, options: Record<string, Option>): void {
  print(style.bold(`\n${heading}`));
  printTable(
    Object.entries(options).map(([name, { short, value, choices, help }]) => [
      `${short ? `-${short},` : "   "} --${name}${value ? ` ${value}` : ""}`,
      choices ? `${help} (${choices.join(", ")})` : help,
    ]),
  );
}
