import assert from "node:assert/strict";
import { parse } from "../../lib/cli/parse.ts";
import { COMMANDS } from "../../lib/cli/table.ts";
import { prompt } from "../support/payloads.ts";
import { ROOT, sandbox } from "../support/sandbox.ts";

Deno.test("every command has help that fits 80 columns, and is in the manual", async () => {
  await using box = sandbox();
  const manual = Deno.readTextFileSync(`${ROOT}docs/commands.md`);
  const names = Object.keys(COMMANDS).filter((name) => !COMMANDS[name].hidden);
  const script = `import { dispatch } from "${new URL("../../lib/cli/dispatch.ts", import.meta.url)}";
    for (const name of [[], ...Deno.args]) await dispatch([name, "--help"].flat());`;
  const { stdout } = await box.run([Deno.execPath(), "eval", "--config", `${ROOT}deno.json`, script, ...names]);
  for (const name of names) {
    assert.ok(stdout.includes(`Usage: beckon ${name} `), name);
    assert.ok(manual.includes(`| \`${name}`), name);
  }
  assert.deepEqual(stdout.split("\n").filter((line) => line.length > 80), []);
  assert.doesNotMatch(stdout, /native/);
});

Deno.test("a usage error names the mistake", () => {
  for (
    const [[name, ...words], message] of [
      [["log", "--folow"], /did you mean "--follow"/],
      [["log", "-n"], /-n needs a value/],
      [["log", "--config", "--json"], /--config needs a value/],
      [["status", "--json=1"], /takes no value/],
      [["status", "now"], /Unexpected argument "now"/],
      [["install", "codex", "cluade"], /did you mean "claude"/],
      [["install", "--scope", "global"], /user, project, local/],
    ]
  ) assert.throws(() => parse(COMMANDS[name], words), message);
});

Deno.test("a missing argument is named", () => {
  for (
    const [[name, ...words], message] of [
      [["notify"], /missing: done\|waiting\|failed$/],
      [["notify", "done"], /missing: TEXT$/],
      [["mute"], /missing: DURATION/],
      [["task"], /missing: TITLE$/],
      [["completions"], /missing: bash\|zsh/],
    ]
  ) assert.throws(() => parse(COMMANDS[name], words), message);
});

Deno.test("text that starts with a dash is not an option", () => {
  const { args, values } = parse(COMMANDS.notify, ["Done", "- 3 tests fixed", "--agent=CI", "--", "--help"]);
  assert.deepEqual([args, values], [["done", "- 3 tests fixed", "--help"], { agent: "CI" }]);
});

Deno.test("usage errors exit 2, except where an agent would read that as a block", async () => {
  await using box = sandbox();
  const typo = await box.beckon(["stauts"]);
  assert.deepEqual([typo.code, typo.stdout], [2, ""]);
  assert.match(typo.stderr, /did you mean "status"/);
  for (
    const args of [["hook"], ["hook", "codex", "--then", "true", "-h", "{}"], ["hook", "nobody", "--what"], [
      "--debug",
      "clear",
      "--what",
    ]]
  ) {
    const { code, stdout } = await box.beckon(args);
    assert.deepEqual([code, stdout], [0, ""]);
  }
});

Deno.test("global options work before the command, the hook included", async () => {
  await using box = sandbox();
  const home = ["--home", `${box.home}/other`];
  assert.equal((await box.beckon([...home, "config", "path"])).stdout, `${box.home}/other/notify.json\n`);
  await box.beckon([...home, "hook", "codex"], { input: JSON.stringify(prompt("s")) });
  const { agents } = JSON.parse((await box.beckon(["status", "--json", ...home])).stdout);
  assert.deepEqual(agents.filter((agent) => agent.last_hook_at).map(({ agent }) => agent), ["codex"]);
  assert.match((await box.beckon(["--version"])).stdout, /^beckon \d+\.\d+\.\d+\n$/);
});

Deno.test("the way from main to the hook loads no package and no node: module", async () => {
  await using box = sandbox();
  const { stdout } = await box.run([Deno.execPath(), "info", "--json", "scripts/main.ts"], { cwd: ROOT });
  const { modules, roots } = JSON.parse(stdout);
  const loaded = new Set([
    ...roots,
    ...["hook/hook", "cli/dispatch"].map((name) => new URL(`../lib/${name}.ts`, roots[0]).href),
  ]);
  for (const specifier of loaded) {
    assert.match(specifier, /^file:/);
    const { dependencies = [] } = modules.find((module) => module.specifier === specifier);
    for (const { code, isDynamic } of dependencies) if (code && !isDynamic) loaded.add(code.specifier);
  }
  assert.ok(loaded.size > 10);
});

Deno.test("setup refuses to prompt without a terminal", async () => {
  await using box = sandbox();
  const { code, stderr } = await box.beckon(["setup"]);
  assert.equal(code, 1);
  assert.match(stderr, /needs a terminal/);
});
