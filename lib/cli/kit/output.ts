// How every command writes to the terminal.
import { processEnv, userHome } from "../../base/env.ts";

/** Writes one line to standard output. Pass text from outside through `plain` first. */
export function print(line = ""): void {
  const bytes = new TextEncoder().encode(`${line}\n`);
  // Not console.log, which would carry on after `| head` has closed the pipe.
  for (let written = 0; written < bytes.length;) written += Deno.stdout.writeSync(bytes.subarray(written));
}

/** Controls, and the marks that reorder or break a line. */
const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** Writes the answer to `--json`, indented unless `indent` is 0. */
export function printJson(value: unknown, indent = 2): void {
  // JSON.stringify leaves the C1 controls, which a terminal obeys.
  const escape = (mark: string): string =>
    mark === "\n" ? mark : `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  print(JSON.stringify(value, null, indent).replace(UNPRINTABLE, escape));
}

/** Makes text from an agent, a service or a file one line that a terminal only displays. */
export function plain(text: string): string {
  return text.replace(UNPRINTABLE, " ");
}

const paint = (on: number, off: number) => (text: string): string =>
  Deno.stdout.isTerminal() && !processEnv("NO_COLOR") && processEnv("TERM") !== "dumb"
    ? `\x1b[${on}m${text}\x1b[${off}m`
    : text;

/** Colours, which are left out in a pipe and under `NO_COLOR`. */
export const style = {
  bold: paint(1, 22),
  dim: paint(2, 22),
  red: paint(31, 39),
  green: paint(32, 39),
  yellow: paint(33, 39),
};

/** A path as people write it, with `~` for their home. */
export function tilde(path: string): string {
  const home = userHome();
  return plain(path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path);
}

// deno-lint-ignore no-control-regex
const COLOUR = /\x1b\[\d+m/g;
const WIDE = /[\p{Script=Han}\p{Script=Hangul}\u3000-\u30ff\uff01-\uff60\p{Emoji_Presentation}]/gu;

function width(text: string): number {
  return /[^ -~]/.test(text) ? text.replace(COLOUR, "").replace(WIDE, "..").length : text.length;
}

/** The width of the output. A pipe has none unless `COLUMNS` says so, which keeps a line whole for `grep`. */
export function outputWidth(fallback = Infinity): number {
  return (Deno.stdout.isTerminal() ? Deno.consoleSize().columns : Number(processEnv("COLUMNS"))) || fallback;
}

/** Prints `prefix` and then `text`, which wraps under itself. */
export function printWrapped(text: string, prefix = "", columns = outputWidth()): void {
  const indent = width(prefix);
  const lines: string[] = [];
  for (const word of indent + width(text) <= columns ? [text] : text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && indent + width(longer) <= columns) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  print((prefix + lines.join(`\n${" ".repeat(indent)}`)).trimEnd());
}

/** Prints rows in aligned columns. The last cell of a row wraps. */
export function printTable(rows: string[][], indent = "  ", columns = outputWidth()): void {
  const widths: number[] = [];
  for (const row of rows) {
    row.slice(0, -1).forEach((cell, column) => widths[column] = Math.max(widths[column] ?? 0, width(cell)));
  }
  for (const row of rows) {
    const cells = row.slice(0, -1).map((cell, column) => cell + " ".repeat(widths[column] - width(cell) + 2));
    printWrapped(row.at(-1) ?? "", indent + cells.join(""), columns);
  }
}
