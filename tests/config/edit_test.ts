import assert from "node:assert/strict";
import * as fc from "fast-check";
import { setValue } from "../../lib/config/edit/edit.ts";
import { parseDocument } from "../../lib/config/read/document.ts";

Deno.test("an edit leaves comments where they were, and follows the file's layout", () => {
  const lines = (...lines) => lines.join("\r\n");
  let text = lines("// top", "{", '\t"channels": {', '\t\t"bark": { "Key": "a" } // phone, mine', "\t}", "}", "");
  text = setValue(text, ["channels", "ntfy"], { topic: "t" });
  text = setValue(text, ["channels", "bark", "key"], "b");
  text = setValue(text, ["channels", "bark", "delay"], 5);
  assert.equal(
    text,
    lines(
      "// top",
      "{",
      '\t"channels": {',
      '\t\t"bark": { "Key": "b", "delay": 5 }, // phone, mine',
      '\t\t"ntfy": { "topic": "t" }',
      "\t}",
      "}",
      "",
    ),
  );
});

Deno.test("an edit refuses to replace a value that holds something", () => {
  assert.throws(() => setValue('{ "channels": ["ntfy"] }', ["channels", "bark"], {}), /channels must be an object/);
});

Deno.test("whatever the layout, an edit sets its value and keeps every other value and comment", async () => {
  const gap = fc.constantFrom("", " ", "\n", "\r\n  ", " // note, }\n", " /* note, { */ ");
  const key = fc.constantFrom("a", "b", "c");
  const objectOf = (value) =>
    fc.tuple(fc.uniqueArray(fc.tuple(key, gap, value, gap), { selector: ([key]) => key }), fc.boolean(), gap).map((
      [members, comma, end],
    ) => {
      const written = members.map(([key, before, value, after]) => `${before}"${key}":${value}${after}`);
      return `{${written.join(",")}${comma && members.length ? "," : ""}${end}}`;
    });
  const source = objectOf(objectOf(fc.constantFrom("1", '"x,//"', "[1, 2]")));
  const value = fc.oneof(fc.string(), fc.dictionary(key, fc.string({ minLength: 30 }), { noNullPrototype: true }));
  await fc.assert(
    fc.property(source, key, key, value, (text, outer, inner, value) => {
      const { root } = parseDocument(text);
      const edited = setValue(text, [outer, inner], value);
      assert.deepEqual(parseDocument(edited).root, { ...root, [outer]: { ...root[outer], [inner]: value } });
      assert.equal(edited.split("note,").length, text.split("note,").length);
    }),
    { seed: 6, numRuns: 500 },
  );
});
