import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { windowsCommandLine } from "../../windows/command_line.ts";

const noShortNames = (path) => path;
const shortNames = (names) => (path) => path.split("\\").map((name) => names[name] ?? name).join("\\");
const program = (path, shorten) => windowsCommandLine([path], {}, shorten).replace(/ --encoded \S+$/, "");

Deno.test("a plain path is written as it is, in any script and with backslashes", () => {
  const unasked = () => assert.fail("A plain path needs no 8.3 name");
  assert.equal(program("C:\\Users\\张伟/.codex/beckon.exe", unasked), "C:\\Users\\张伟\\.codex\\beckon.exe");
});

Deno.test("the data travels as base64url, whatever it holds", () => {
  const data = { agent: "codex", "state-dir": "C:\\Pat O'Neil & Co\\$x %y% 项目 ~~~???" };
  const [, encoded] = windowsCommandLine(["C:\\b.exe", "hook"], data).match(/^C:\\b\.exe hook --encoded ([\w-]+)$/);
  assert.deepEqual(JSON.parse(Buffer.from(encoded, "base64url")), data);
});

Deno.test("only the awkward folders take their 8.3 names", () => {
  const shorten = shortNames({ "Zoë Q": "ZOQ~1", ".codex": "CODEX~1" });
  assert.equal(program("C:\\Users\\Zoë Q\\.codex\\beckon.exe", shorten), "C:\\Users\\ZOQ~1\\.codex\\beckon.exe");
});

Deno.test("an 8.3 name that keeps an apostrophe gives way to the mid-path quote", () => {
  const shorten = shortNames({ "Pat O'Neil & Co": "PATO'N~1" });
  assert.equal(program("C:\\Users\\Pat O'Neil & Co\\b.exe", shorten), `C:\\Users\\Pat" O'Neil & Co\\b.exe"`);
});

Deno.test("a quote never follows a backslash, and no variable's name is inside one", () => {
  assert.equal(program("C:\\(a)\\b.exe", noShortNames), 'C:"\\(a)\\b.exe"');
  assert.equal(program("C:\\a$x\\%OS%b.exe", noShortNames), 'C:\\a"$"x"\\%"OS"%"b.exe');
});

Deno.test("a path that PowerShell would act on is refused by name, unless its 8.3 form is safe", () => {
  for (const mark of ["`", "$(", "“"]) {
    const names = (error) => error.message.includes(`contains ${mark}: set the agent's home`);
    assert.throws(() => program(`C:\\a${mark}b\\c.exe`, noShortNames), names);
  }
  assert.equal(program("C:\\O'Neil “Pat”\\c.exe", shortNames({ "O'Neil “Pat”": "O'NEIL~1" })), `C:\\O"'NEIL~1\\c.exe"`);
});
