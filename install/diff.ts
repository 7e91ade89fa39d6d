import { diff } from "node:util";

const CONTEXT = 2;
const LINE = /[^\n]*\n|[^\n]+/g;

/** The lines of a unified diff, without its file header. */
export function diffLines(before: string, after: string): string[] {
  const marked = diff(before.match(LINE) ?? [], after.match(LINE) ?? []).map(([side, line]) => "+ -"[side + 1] + line);
  const isShown = (at: number): boolean =>
    marked.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some((line) => line[0] !== " ");
  const range = (from: number, to: number, other: string): string => {
    const count = (lines: string[]): number => lines.filter((line) => line[0] !== other).length;
    const length = count(marked.slice(from, to));
    return `${count(marked.slice(0, from)) + Math.min(length, 1)},${length}`;
  };
  const lines: string[] = [];
  for (let from = 0, to; from < marked.length; from = to + 1) {
    for (to = from; to < marked.length && isShown(to);) to++;
    if (to === from) continue;
    lines.push(`@@ -${range(from, to, "+")} +${range(from, to, "-")} @@`);
    for (const line of marked.slice(from, to)) {
      lines.push(line.replace(/\r?\n$/, ""), ...(line.endsWith("\n") ? [] : ["\\ No newline at end of file"]));
    }
  }
  return lines;
}
