// Wrapped text and tables. They are apart from output.ts because the wrapping library takes 15 ms to load.
import width from "fast-string-width";
import { wrapAnsi } from "fast-wrap-ansi";
import { processEnv } from "../../base/env.ts";
import { fit } from "../../base/text.ts";
import { print } from "./output.ts";

/** Text gets this many columns even where the terminal has fewer left. */
const NARROWEST = 20;

/** The width of the output. A pipe has none unless `COLUMNS` says so, which keeps a line whole for `grep`. */
export function outputWidth(fallback = Infinity): number {
  return (Deno.stdout.isTerminal() ? Deno.consoleSize().columns : Number(processEnv("COLUMNS"))) || fallback;
}

/** Prints `prefix` and then `text`, which wraps under itself. */
export function printWrapped(text: string, prefix = "", columns = outputWidth()): void {
  const indent = width(prefix);
  // Chinese has no spaces to break at. Other words stay whole, so that a path can be copied.
  const hard = /[\u3000-\u9fff]/.test(text);
  const wrapped = indent + width(text) <= columns
    ? text
    : wrapAnsi(text, Math.max(columns - indent, NARROWEST), { hard });
  print((prefix + wrapped.replaceAll("\n", `\n${" ".repeat(indent)}`)).trimEnd());
}

/** Prints rows in aligned columns. The last cell of a row wraps, unless `isCut` says to cut it to the line. */
export function printTable(
  rows: string[][],
  indent = "  ",
  columns = outputWidth(),
  isCut = (_row: number) => false,
): void {
  const widths: number[] = [];
  for (const row of rows) {
    row.slice(0, -1).forEach((cell, column) => widths[column] = Math.max(widths[column] ?? 0, width(cell)));
  }
  for (const [index, row] of rows.entries()) {
    const cells = row.slice(0, -1).map((cell, column) => cell + " ".repeat(widths[column] - width(cell) + 2));
    const [prefix, last] = [indent + cells.join(""), row.at(-1) ?? ""];
    printWrapped(isCut(index) ? fit(last, Math.max(columns - width(prefix), NARROWEST), width) : last, prefix, columns);
  }
}
