// Run by the workflows on each real system, after `deno task build`. Its name keeps it out of `deno task test`.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { executableName } from "../../install/compile.ts";
import { prompt } from "../support/payloads.ts";
import { receiver, ROOT, sandbox, until } from "../support/sandbox.ts";
import { finishTurn, installedHook, postingTo } from "./installed.ts";

const built = Deno.env.get("BECKON_EXECUTABLE") ?? `${ROOT}dist/${executableName(Deno.build.target)}`;

Deno.test("the executable installs itself, delivers after its hook has exited, cancels, and uninstalls", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server, 5));
  const agents = ["codex", "claude", "reasonix", "dsh"];
  const downloaded = `${box.home}/${executableName(Deno.build.target)}`;
  Deno.copyFileSync(built, downloaded);
  box.env.DENO_DIR = `${box.home}/empty-cache`;
  const installed = await box.run([downloaded, "install", ...agents, "--yes"]);
  assert.equal(installed.code, 0, installed.stderr);
  Deno.removeSync(downloaded);

  await finishTurn(box, "codex", "answered");
  await box.run(installedHook(box, "codex", "UserPromptSubmit"), { input: JSON.stringify(prompt("answered")) });
  for (const agent of agents) await finishTurn(box, agent, agent);
  await until("four deliveries", () => box.history().filter(({ type }) => type === "sent").length >= 4);
  assert.deepEqual(server.alerts().map(({ session }) => session).sort(), agents.toSorted());

  const removed = await box.run([built, "uninstall", ...agents, "--yes"]);
  assert.equal(removed.code, 0, removed.stderr);
  assert.ok(!existsSync(`${box.home}/.codex/hooks.json`));
});
