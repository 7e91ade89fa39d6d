const CONTEXT = 2;
const LINE = /[^\n]*\n|[^\n]+/g;

/** The lines of a unified diff, without its file header. */
export function diffLines(before: string, after: string): string[] {
  const marked = align(before.match(LINE) ?? [], after.match(LINE) ?? []);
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

/** Every line of both texts, marked " ", "-" or "+", by Myers's algorithm: its cost follows the size of the change. */
function align(a: string[], b: string[]): string[] {
  interface Path {
    x: number;
    line?: string;
    earlier?: Path;
  }
  const furthest = new Map<number, Path>();
  for (let edits = 0;; edits++) {
    for (let k = -edits; k <= edits; k += 2) {
      const [left, above] = [furthest.get(k - 1), furthest.get(k + 1)];
      let path: Path = { x: 0 };
      if (above && (!left || left.x < above.x)) path = { x: above.x, line: `+${b[above.x - k - 1]}`, earlier: above };
      else if (left) path = { x: left.x + 1, line: `-${a[left.x]}`, earlier: left };
      while (path.x < a.length && a[path.x] === b[path.x - k]) {
        path = { x: path.x + 1, line: ` ${a[path.x]}`, earlier: path };
      }
      furthest.set(k, path);
      if (path.x !== a.length || path.x - k !== b.length) continue;
      const lines: string[] = [];
      for (; path.earlier; path = path.earlier) lines.push(path.line!);
      return lines.reverse();
    }
  }
}
