// Settings files as people and programs write them.
import * as fc from "fast-check";

const eol = fc.constantFrom("\n", "\r\n");
const word = fc.constantFrom("a", "x y", "é项", "//", "/* */", "],}", '"q"', "$x", "beckon notify done");
const scalar = fc.oneof(word, fc.integer(), fc.boolean(), fc.constant(null));
const optional = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const handler = fc.record({ type: fc.constant("command"), command: word }, { noNullPrototype: true });
const group = fc.record({ matcher: word, hooks: fc.array(handler, { maxLength: 2 }) }, {
  requiredKeys: ["hooks"],
  noNullPrototype: true,
});
const groups = fc.array(group, { maxLength: 2 });

/** The values of Codex's and Claude Code's hook files. */
export const hookSettings = optional({
  model: scalar,
  hooks: optional({ Stop: groups, PreToolUse: groups, Interrupt: groups, Setup: groups }),
  env: optional({ hooks: scalar, list: fc.array(scalar, { maxLength: 2 }) }),
});

/** The values of Reasonix's list of plugins. */
export const packageLists = optional({
  version: fc.constant(1),
  plugins: fc.array(optional({ name: word, enabled: fc.boolean() }), { maxLength: 3 }),
});

function write(value, style, depth = 0) {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const items = Array.isArray(value)
    ? value.map((item) => write(item, style, depth + 1))
    : Object.entries(value).map(([key, item]) => `"${key}":${style.space}${write(item, style, depth + 1)}`);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const comma = (at) => at < items.length - 1 || style.trailingCommas ? "," : "";
  const note = () => style.comments[style.used++ % style.comments.length];
  if (depth >= style.inlineFrom) {
    const block = () => note().startsWith(" /*") ? " /* , ] */" : "";
    return open + items.map((item, at) => style.space + item + block() + comma(at)).join("") + style.space + close;
  }
  const line = (level) => note() + style.eol + style.indent.repeat(level);
  return open + items.map((item, at) => line(depth + 1) + item + comma(at)).join("") + line(depth) + close;
}

/** JSON texts of these values, in many styles, with `value` beside each. */
export const jsonFiles = (values) =>
  fc.record({
    value: values,
    eol,
    indent: fc.constantFrom("  ", "    ", "\t", ""),
    space: fc.constantFrom("", " "),
    inlineFrom: fc.constantFrom(0, 1, 2, 3, 9),
    trailingCommas: fc.boolean(),
    comments: fc.array(fc.constantFrom("", "", "", " // note, } ", " /* note */", " "), { minLength: 1, maxLength: 4 }),
    end: fc.constantFrom("", "\n", "\n\n", " // end"),
  }).map((style) => write(style.value, { ...style, used: 0 }) + style.end);

const lines = (parts, separator) => parts.flat().join(separator);

/** dsh's patch files. */
export const patchFiles = fc.record({
  eol,
  head: fc.constantFrom([], ["# mine"], ["---"], ["# mine", "", "---"]),
  indent: fc.constantFrom("", "  "),
  entries: fc.shuffledSubarray([
    ["- id: web", "  config: { port: 1 } # why"],
    ["- insert:", "    - id: other", "      name: ./other.mjs", "", "# between"],
    ["- id: js", "  disabled: !!js process.platform === 'win32'"],
    ["- id: text", "  note: |", "    - id: beckon", "    more"],
  ]),
  flow: fc.constantFrom(undefined, undefined, undefined, "[]", "[] # none", "[ ]", "[{id: a}]", "[{id: a}, ]"),
  tail: fc.constantFrom([], [""], ["# last", ""], ["...", ""]),
}).map(({ eol, head, indent, entries, flow, tail }) =>
  lines([head, flow ?? entries.flat().map((line) => line && indent + line), tail], eol)
);

/** Codex's config.toml. */
export const tomlFiles = fc.record({
  eol,
  head: fc.constantFrom([], ["#:schema ./schema.json"], ["# mine", ""]),
  keys: fc.shuffledSubarray([['model = "m" # why'], ['text = """', 'notify = ["in a string"]', '"""']]),
  notify: fc.constantFrom(
    [],
    ['notify = ["python3", "/x/n.py"] # mine'],
    ["notify=[]"],
    ['"notify" = [', "  'C:\\n.exe', # the program ]", '  "--flag",', "]"],
  ),
  tables: fc.shuffledSubarray([["[tui]", 'notify = ["in a table"]'], ['[projects."/a b"]', "n = 9007199254740993"]]),
  tail: fc.constantFrom([], [""]),
}).map(({ eol, head, keys, notify, tables, tail }) => lines([head, keys.flat(), notify, tables.flat(), tail], eol));
