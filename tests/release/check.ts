// Run by the workflows on each real system: deno test -A --no-check tests/release/check.ts -- COMMAND...
// The command is a built executable, or whatever else starts the Beckon to check. The name keeps it out of other runs.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { which } from "../../lib/base/which.ts";
import { finishTurn, installedHook, postingTo } from "../install/installed.ts";
import { prompt } from "../support/payloads.ts";
import { receiver, sandbox, until } from "../support/sandbox.ts";

// The sandbox has another current folder and another PATH.
const [program, ...words] = Deno.args.map((word) => existsSync(word) ? resolve(word) : word);
const beckon = [which(program) ?? program, ...words];

Deno.test("Beckon installs itself, delivers after its hook has exited, cancels, and uninstalls", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server, 5));
  const agents = ["codex", "claude", "reasonix", "dsh"];
  // People delete what they downloaded, so the hooks may not lean on it.
  const isExecutable = words.length === 0;
  const downloaded = isExecutable ? `${box.home}/${basename(beckon[0])}` : beckon[0];
  if (isExecutable) Deno.copyFileSync(beckon[0], downloaded);
  // Deno's stand-in for node would be a link to this running Deno, which Windows does not let the sandbox delete.
  Object.assign(box.env, { DENO_DIR: `${box.home}/empty-cache`, DENO_DISABLE_NODE_SHIM: "1" });
  const installed = await box.run([downloaded, ...words, "install", ...agents, "--yes", "--no-compile"]);
  assert.equal(installed.code, 0, installed.stderr);
  if (isExecutable) Deno.removeSync(downloaded);

  const sent = () => box.history().filter(({ type }) => type === "sent");
  await finishTurn(box, "codex", "answered");
  await box.run(installedHook(box, "codex", "UserPromptSubmit"), { input: JSON.stringify(prompt("answered")) });
  for (const agent of agents) await finishTurn(box, agent, agent);
  await until("four deliveries", () => sent().length >= 4, 90_000);
  assert.deepEqual(server.alerts().map(({ session }) => session).sort(), agents.toSorted());

  const removed = await box.run([...beckon, "uninstall", ...agents, "--yes"]);
  assert.equal(removed.code, 0, removed.stderr);
  assert.ok(!existsSync(`${box.home}/.codex/hooks.json`));
  await box.settled();
});
