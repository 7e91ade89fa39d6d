import assert from "node:assert/strict";
import { windowsCommandLine } from "../../windows/command_line.ts";
import { powershellReads } from "./rig/powershell.ts";
import { CHECKOUT, DENO, windows } from "./rig/windows.ts";

const SCRIPT = `${CHECKOUT}\\tests\\windows\\guest\\arguments.ts`;
const ENCODED = ["--encoded", "e30"];

/** A folder that holds deno.exe and a script that prints its arguments. Returns the words that run them. */
function programIn(machine, folder) {
  const words = [`${folder}\\deno.exe`, "run", "-A", "--no-config", `${folder}\\hook.js`, `${folder}\\hook.js`];
  Deno.mkdirSync(machine.path(folder), { recursive: true });
  Deno.linkSync(machine.path(DENO), machine.path(words[0]));
  Deno.copyFileSync(machine.path(SCRIPT), machine.path(words[4]));
  return words;
}

async function cmdReads(machine, line) {
  const { stdout, stderr } = await machine.cmd(line);
  assert.equal(stderr, "", line);
  return JSON.parse(stdout);
}

Deno.test("on a volume without 8.3 names, cmd.exe and PowerShell read the quoted line alike", async (t) => {
  await using machine = await windows();
  const folders = [
    "C:\\Users\\Pat O'Neil & Co",
    "C:\\Users\\张 伟’s",
    "C:\\(x86) a;b,c=d\\&\\^ #@{e} [f]+!",
    "C:\\Users\\$home 100%\\%OS%\\a$",
  ];
  for (const folder of folders) {
    await t.step(folder, async () => {
      const words = programIn(machine, folder);
      const line = windowsCommandLine(words, {}, (path) => path);
      assert.deepEqual(await powershellReads(line), [...words, ...ENCODED]);
      assert.deepEqual(await cmdReads(machine, line), [words[0], words.at(-1), ...ENCODED]);
    });
  }
});

Deno.test("with 8.3 names the line has no quote, and only the awkward folder is shortened", async () => {
  await using machine = await windows();
  const words = programIn(machine, "C:\\Users\\Zoe Quinn\\.codex\\beckon");
  const line = (await machine.must([...machine.guest("command_line.ts"), ...words])).trim();
  assert.match(line, /^C:\\Users\\ZOE\S*~\w+\\\.codex\\beckon\\deno\.exe [\w\\:.~ -]+$/);
  assert.deepEqual(await powershellReads(line), line.split(" "));
  assert.deepEqual((await cmdReads(machine, line)).slice(1), line.split(" ").slice(-3));
});
