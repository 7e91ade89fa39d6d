// What an install leaves on disk, and what it does not.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { parseToml } from "../../lib/agents/codex/notify.ts";
import { readIfThere } from "../../lib/base/files.ts";
import { DENO_RUN } from "../../lib/base/self.ts";
import { restoreFrozen } from "../store/frozen.ts";
import { sandbox, until } from "../support/sandbox.ts";
import { builtBundle, filesUnder, fromBundle, install } from "./installed.ts";

Deno.test("git finds nothing of ours to add in an agent's home, even after 0.1.0 and an uninstall", async () => {
  await using box = sandbox();
  restoreFrozen(box);
  const git = async (...args) => (await box.run(["git", ...args], { cwd: `${box.home}/.claude` })).stdout;
  await git("init");
  box.write(".claude/.gitignore", "/settings.json\n");
  assert.match(await git("add", "-A", "--dry-run"), /settings\.json\.beckon-backup/);
  await install(box, "claude");
  assert.equal(await git("add", "-A", "--dry-run"), "add '.gitignore'\n");

  const settings = `${box.home}/.claude/settings.json`;
  box.write(settings, readIfThere(settings).replace("{", '{"env": {"TOKEN": "hunter2"},'));
  Deno.removeSync(`${box.state}/pending`);
  await fromBundle(box, ["uninstall", "claude", "--yes"]);
  assert.match(readIfThere(`${box.home}/.claude/beckon/settings.json.beckon-backup`), /hunter2/);
  assert.equal(await git("add", "-A", "--dry-run"), "add '.gitignore'\n");
});

Deno.test("Ctrl-C during the copy leaves nothing, and what a kill leaves goes at the next install", async () => {
  await using box = sandbox();
  Deno.mkdirSync(box.env.TMPDIR = `${box.home}/tmp`);
  const folder = `${box.home}/.claude/beckon`;
  const command = [Deno.execPath(), ...DENO_RUN, `${await builtBundle()}/main.js`, "install", "claude", "codex", "-y"];
  const { child, finish } = box.spawn(command);
  await until("the copy to begin", () => existsSync(folder));
  child.kill("SIGINT");
  assert.equal((await finish()).code, 130);
  assert.deepEqual(readdirSync(box.home, { recursive: true }).sort(), ["project", "tmp"]);

  const halfMade = box.write(`${folder}/deno.${child.pid}.tmp`, "half");
  await install(box, "claude");
  assert.ok(!existsSync(halfMade));
});

Deno.test("a notify that another tool has wrapped stays one copy, which uninstall names", async () => {
  await using box = sandbox();
  const path = box.write(".codex/config.toml", 'notify = ["mine"]\n');
  await install(box, "codex", "--legacy-notify");
  const ours = parseToml(readIfThere(path)).notify;
  const first = [`${box.home}/.codex/beckon/beckon`, "hook", "codex", "--then"];
  for (const inner of [JSON.stringify(ours), JSON.stringify([...first, "mine"]).replaceAll("/", "\\/")]) {
    const wrapper = ["other-tool", "--previous-notify", inner];
    // The second is what 0.1.0 made of the first.
    for (const words of [wrapper, [...first, ...wrapper]]) {
      box.write(path, `notify = ${JSON.stringify(words)}\n`);
      await install(box, "codex", "--legacy-notify");
      assert.deepEqual(parseToml(readIfThere(path)).notify, wrapper);
    }
  }
  const wrapped = readIfThere(path);
  await install(box, "codex");
  const { stdout } = await fromBundle(box, ["uninstall", "codex", "--yes"]);
  assert.match(stdout, /config\.toml, another tool keeps Beckon's command .* after --previous-notify/);
  assert.equal(readIfThere(path), wrapped);
  assert.deepEqual(Object.keys(filesUnder(box.home)).filter((name) => !/backup|gitignore/.test(name)), [
    ".codex/config.toml",
  ]);
});
