// Where a headless run came from, with real shells.
import assert from "node:assert/strict";
import { identityOf, linuxProcess, tableFromPs } from "../../lib/base/process.ts";
import { ROOT, sandbox } from "../support/sandbox.ts";

const ignore = Deno.build.os !== "linux";
const AGENT = `
import { headlessRunOf } from "${ROOT}lib/hook/headless_run.ts";
console.log(JSON.stringify(headlessRunOf(Deno.pid, "own", () => undefined)));`;

Deno.test("a run's parent is its script, through wrappers and subshells, and never a server", { ignore }, async () => {
  await using box = sandbox();
  const agent = `${Deno.execPath()} run -A --no-config ${box.write("agent.ts", AGENT)} a-prompt`;
  const ways = [agent, `timeout 60 ${agent}`, `echo "$(${agent} | cat)"`, `setsid -w ${agent}`];
  const env = { CLAUDE_CODE_SESSION_ID: "outer", CODEX_THREAD_ID: "own" };
  const { stdout } = await box.run(["bash", box.write("loop.sh", `${ways.join("\n")}\necho $$`)], { env });
  const runs = stdout.trim().split("\n").map((line) => JSON.parse(line));
  const script = runs.pop();
  assert.deepEqual(runs.map(({ parent }) => parent), [script, script, script, undefined]);
  assert.ok(runs[1].ancestors.includes(identityOf(Deno.pid)));
  assert.deepEqual(runs[0].inherited, ["outer"]);
});

Deno.test("ps, which a Mac has in place of /proc, says the same of a process", { ignore }, () => {
  const { pid, parent, name, tty } = linuxProcess(Deno.pid);
  const listed = tableFromPs().get(Deno.pid);
  assert.partialDeepStrictEqual(listed, { pid, parent, name, tty });
  assert.ok(listed.words.includes("test"));
});
