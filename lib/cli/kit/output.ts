// How every command writes to the terminal.
import { styleText } from "node:util";
import { userHome } from "../../base/env.ts";
import { CONTROLS, printable } from "../../base/text.ts";

/** Writes one line to standard output. Pass text from outside through `plain` first. */
export function print(line = ""): void {
  const bytes = new TextEncoder().encode(`${line}\n`);
  // Not console.log, which would carry on after `| head` has closed the pipe.
  for (let written = 0; written < bytes.length;) written += Deno.stdout.writeSync(bytes.subarray(written));
}

/** Writes the answer to `--json`, indented unless `indent` is 0. */
export function printJson(value: unknown, indent = 2): void {
  // JSON.stringify leaves the C1 controls, which a terminal obeys.
  const escape = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  print(JSON.stringify(value, null, indent).replace(CONTROLS, escape));
}

/** Makes text from an agent, a service or a file one line that a terminal only displays. */
export function plain(text: string): string {
  return printable(text).replaceAll("\n", " ");
}

// A pipe is told apart here, because `styleText` takes 14 ms to find that out.
const paint = (format: "bold" | "dim" | "red" | "green" | "yellow") => (text: string): string =>
  Deno.stdout.isTerminal() ? styleText(format, text) : text;

/** Colours, which are left out in a pipe and under `NO_COLOR`. */
export const style = {
  bold: paint("bold"),
  dim: paint("dim"),
  red: paint("red"),
  green: paint("green"),
  yellow: paint("yellow"),
};

/** A path as people write it, with `~` for their home. */
export function tilde(path: string): string {
  const home = userHome();
  return plain(path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path);
}
