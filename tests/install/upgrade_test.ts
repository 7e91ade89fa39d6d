import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { readIfThere } from "../../lib/base/files.ts";
import { restoreFrozen } from "../store/frozen.ts";
import { receiver, ROOT, sandbox, until } from "../support/sandbox.ts";
import { finishTurn, fromBundle, install, installedBeckon, postingTo, upgrade } from "./installed.ts";

const recordOf = (home, agent = "codex") => JSON.parse(readIfThere(`${home}/beckon/${agent}.json`));

Deno.test("an upgrade moves every agent, and leaves the entries byte for byte", async () => {
  await using box = sandbox();
  const [codex, claude] = [`${box.home}/moved`, `${box.home}/.claude`];
  await fromBundle(box, ["install", "codex", "claude", "--yes"], { env: { CODEX_HOME: codex } });
  const entries = () => [`${codex}/hooks.json`, `${claude}/settings.json`].map((path) => Deno.readTextFileSync(path));
  const [before, old] = [entries(), recordOf(codex).files];
  box.write(".claude/beckon/claude.json", { ...recordOf(claude, "claude"), version: "0.0.9" });
  assert.match(await upgrade(box, "claude"), /Upgraded from 0\.0\.9 to \d/);
  assert.deepEqual(entries(), before);
  assert.notDeepEqual(recordOf(codex).files, old);
  const inodes = [codex, claude].map((home) => Deno.statSync(`${home}/beckon/main.js`).ino);
  assert.equal(inodes[0], inodes[1]);
  assert.match((await fromBundle(box, ["uninstall", "codex", "--yes"])).stdout, /also in ~\/moved.*CODEX_HOME/);
});

Deno.test("a worker that waits through an upgrade still delivers, and its files go a week later", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server));
  const home = `${box.home}/.claude`;
  await install(box, "claude");
  await fromBundle(box, ["mute", "1h"]);
  await finishTurn(box, "claude", "s");
  await until("the alert to wait", () => box.history().some(({ type }) => type === "raised"));
  const workers = await box.workers();
  await upgrade(box, "claude");
  await upgrade(box, "claude");
  assert.deepEqual(await box.workers(), workers);
  await fromBundle(box, ["mute", "off"]);
  await until("the delivery", () => box.history().some(({ type }) => type === "sent"));
  assert.equal(server.requests.length, 1);

  const record = recordOf(home, "claude");
  const retired = Object.fromEntries(Object.keys(record.retired).map((name) => [name, Date.now() - 8 * 86_400_000]));
  box.write(".claude/beckon/claude.json", { ...record, retired });
  await box.run([...installedBeckon(box, "claude"), "install", "claude", "--yes"]);
  assert.deepEqual(
    readdirSync(`${home}/beckon`).sort(),
    [...record.files, ".gitignore", "claude.json", "claude.sh"].sort(),
  );
});

Deno.test("hooks that run during upgrades lose nothing", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server));
  await install(box, "claude");
  let [upgrading, turns] = [true, 0];
  const upgrades = upgrade(box, "claude").then(() => upgrade(box, "claude")).finally(() => upgrading = false);
  while (upgrading) await finishTurn(box, "claude", `s${turns++}`);
  await upgrades;
  await until("every alert", () => server.alerts().length === turns);
});

Deno.test("an upgrade does not bring back entries that were taken out, nor stop at another agent's broken file", async () => {
  await using box = sandbox();
  await install(box, "codex", "claude", "dsh");
  const [emptied, broken] = [box.write(".codex/hooks.json", "{}"), box.write(".claude/settings.json", "{")];
  assert.match(await upgrade(box, "dsh"), /Claude Code stays at its version.*line 1/);
  assert.deepEqual([emptied, broken].map((path) => readIfThere(path)), ["{}", "{"]);
});

Deno.test("a checkout that cannot compile places Deno and the bundle, and says so", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server));
  // Naming a runtime keeps deno compile from downloading one.
  const env = { DENORT_BIN: `${box.home}/no-runtime` };
  const { code, stdout } = await box.script("install.ts", ["codex", "--yes"], { env });
  assert.equal(code, 0);
  assert.match(stdout, /Cannot compile.*Installing Deno and the bundle instead/);
  assert.ok(!existsSync(`${box.home}/.codex/beckon/beckon`));

  // The installed copy installs the next agent, with an empty cache.
  box.env.DENO_DIR = `${box.home}/empty-cache`;
  assert.equal((await box.run([...installedBeckon(box, "codex"), "install", "dsh", "--yes"])).code, 0);
  await finishTurn(box, "dsh", "s");
  await until("the alert", () => server.alerts().length === 1);
});

Deno.test("a build that cannot get its runtime fails, and names that", async () => {
  await using box = sandbox();
  const { code, stderr } = await box.script("scripts/build.ts", [], { env: { DENORT_BIN: `${box.home}/no-runtime` } });
  assert.equal(code, 1);
  assert.match(stderr, /Cannot compile for .* runtime.*no-runtime/);
});

Deno.test({
  name: "a process whose program an upgrade has replaced can still start Beckon",
  ignore: Deno.build.os !== "linux",
  async fn() {
    await using box = sandbox();
    const [program, next] = ["deno", "next"].map((name) => `${box.home}/${name}`);
    for (const path of [program, next]) Deno.copyFileSync(Deno.execPath(), path);
    const script = `import { selfCommand } from ${JSON.stringify(`${ROOT}lib/base/self.ts`)};
      Deno.renameSync(${JSON.stringify(next)}, ${JSON.stringify(program)});
      const [command, ...args] = selfCommand("main");
      await new Deno.Command(command, { args: [...args, "--version"] }).spawn().status;`;
    const { stdout, stderr } = await box.run([program, "run", "-A", box.write("running.js", script)]);
    assert.match(stdout, /^beckon \d/, stderr);
  },
});

Deno.test("the beckon command runs the new version when another agent has to stay at 0.1.0", async () => {
  await using box = sandbox();
  restoreFrozen(box);
  box.write(".codex/hooks.json", "{");
  assert.match(await install(box, "claude"), /Codex stays at its version/);
  assert.match((await box.run([`${box.home}/.local/bin/beckon`, "--version"])).stdout, /^beckon \d/);
});
