// As much of Markdown as it takes to find an agent's sentences and to show them as plain words.

/** A line of prose, without the mark that says what type it is. */
export interface Line {
  type: "heading" | "item" | "text";
  /** The line, or the start of a long one. */
  text: string;
  whole: string;
  /** Kept once the line has been redacted and split. */
  sentences?: string[];
}

/** How much of a line is kept. */
export const LINE_LIMIT = 1000;

/** A table's row, a tag, a rule with a title, or nothing but punctuation. */
const NO_PROSE = /^(?:\||<\/?\w+>$|.{0,20}───|[\s!-/:-@[-`{-~\u2500-\u257f—]*$)/;
/** The marks of a quotation, a heading and a list's item. */
const MARK = /^(?:> ?)*(?:(#{1,6} +)|((?:[-*+•]|\d\d?[.)]) +(?:\[[ x]\] )?))?/;
const BOLD_TITLE = /^\*\*[^*.!?。！？]{1,60}\*\*[:：]?$/;

/** The lines of a text, passing over code, a model's thinking, keys, tables, tags and rules. */
export function* proseLines(text: string): Generator<Line> {
  let closer: string | undefined;
  for (const { 0: whole, index } of text.matchAll(/\S.*/g)) {
    const line = bounded(whole).trimEnd();
    // Most lines start with a capital, and are spared compiling the patterns.
    const isPlain = line[0] >= "A" && line[0] <= "Z";
    if (closer) {
      if (line.startsWith(closer) || (closer[0] === "<" && whole.includes(closer))) closer = undefined;
    } else if (line.startsWith("<think")) {
      if (!whole.includes("</think")) closer = "</think";
    } else if (line.startsWith("```") || line.startsWith("~~~")) {
      const fence = /^(?:`+|~+)/.exec(line)![0];
      if (!whole.includes(fence, fence.length)) closer = fence;
    } else if (line.startsWith("-----BEGIN ")) {
      if (!whole.includes("-----END ")) closer = "-----END ";
    } else if (isPlain || isProse(line)) {
      const [mark, hashes, bullet] = (isPlain ? undefined : MARK.exec(line)) ?? [""];
      const isCode = !bullet && (text[index - 1] === "\t" || text.endsWith("    ", index));
      const isTitle = hashes ||
        (line.startsWith("**") ? BOLD_TITLE.test(line) : line.endsWith(":") && !line.includes(" ") && isPlain);
      const type = isTitle ? "heading" : bullet ? "item" : "text";
      if (!isCode) yield { type, text: line.slice(mark.length), whole: whole.slice(mark.length).trimEnd() };
    }
  }
}

function isProse(line: string): boolean {
  const hasLetters = line.toLowerCase() !== line.toUpperCase();
  return (hasLetters && !"|<".includes(line[0]) && !line.includes("───")) || !NO_PROSE.test(line);
}

/** Half a token would no longer look like one, so the word at the limit goes whole, unless it is all there is. */
export function bounded(line: string): string {
  if (line.length <= LINE_LIMIT) return line;
  let end = LINE_LIMIT;
  while (end > 0 && line[end - 1] > " " && line[end - 1] <= "~") end--;
  return `${line.slice(0, end || LINE_LIMIT)}…`;
}

/** The marks within a line, each with a sign that it cannot do without. A pattern's group is what is left of it. */
const INLINE_MARKS: [sign: string, pattern: RegExp][] = [
  ["`", /`[^`]*`/],
  ["](", /!?\[([^\][]{1,200})\]\((?:[^()]|\([^()]*\)){1,500}\)/],
  ["**", /(?<![\w/*])\*{2,3}(?=[^\s/*])(.{1,500}?)\*{2,3}/],
  ["*", /(?<![\w*/])\*(\w[^*]{0,200})(?<! )\*(?![\w*])/],
  ["_", /(?<!\w)_{1,2}([^\W_][^_]{0,100} [^_]{1,100})_{1,2}(?!\w)/],
  ["【", /【F:[^】]{1,200}】()/],
];

/** Takes emphasis off, and leaves a link's label. Code keeps its backticks, which redaction reads as quotes. */
export function withoutEmphasis(line: string): string {
  if (!["*", " _", "](", "【"].some((sign) => ` ${line}`.includes(sign))) return line;
  // Only the marks that the line may have are compiled.
  const marks = INLINE_MARKS.filter(([sign]) => (sign === "*" ? line.replaceAll("**", "") : line).includes(sign));
  return line.replace(
    new RegExp(marks.map(([, pattern]) => pattern.source).join("|"), "g"),
    (all, ...groups) => all[0] === "`" ? all : withoutEmphasis(groups.find((group) => group !== undefined)),
  );
}

/** Whether a line ends in a colon, and so leads into the next. */
export function leadsIn(line: string): boolean {
  return [":", "：", ":**", "：**"].some((end) => line.endsWith(end));
}
