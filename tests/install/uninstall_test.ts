import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readIfThere } from "../../lib/base/files.ts";
import { statePath } from "../../lib/base/state_names.ts";
import { prompt } from "../support/payloads.ts";
import { receiver, sandbox, until } from "../support/sandbox.ts";
import { filesUnder, finishTurn, fromBundle, install, installedBeckon, installedHook, postingTo } from "./installed.ts";

const AGENTS = ["codex", "claude", "reasonix", "dsh"];
const names = (box) => Object.keys(filesUnder(box.home));

async function uninstall(box, ...args) {
  const { code, stdout, stderr } = await fromBundle(box, ["uninstall", ...args, "--yes"]);
  assert.equal(code, 0, stderr);
  return stdout;
}

Deno.test("the installed copy uninstalls itself, and leaves no file", async () => {
  await using box = sandbox();
  // Deno's cache then lies in our own folder.
  delete box.env.DENO_DIR;
  await install(box, ...AGENTS);
  Deno.removeSync(`${box.home}/.cache`, { recursive: true });
  box.write(".local/share/applications/beckon-alerts.desktop", "");
  const elsewhere = { env: { DENO_DIR: "/dev/null" } };
  const files = filesUnder(box.home);
  assert.match(
    (await fromBundle(box, ["uninstall", ...AGENTS, "--dry-run"], elsewhere)).stdout,
    /^-- insert:\n.*\n- +name: "data:/m,
  );
  assert.deepEqual(filesUnder(box.home), files);
  const { code } = await box.run([`${box.home}/.local/bin/beckon`, "uninstall", ...AGENTS, "--yes"]);
  assert.equal(code, 0);
  assert.deepEqual(names(box), []);
  assert.match(await uninstall(box, "codex"), /no entries/);
});

Deno.test("the beckon command moves to an agent that stays, and another's is never touched", async () => {
  await using box = sandbox();
  await install(box, "codex", "dsh");
  await uninstall(box, "codex");
  assert.match((await box.run([`${box.home}/.local/bin/beckon`, "--version"])).stdout, /^beckon \d/);
  const theirs = box.write(".local/bin/beckon", "mine");
  await install(box, "codex");
  await uninstall(box, "codex", "dsh");
  assert.equal(readIfThere(theirs), "mine");
});

Deno.test("two agents that were given one home do not take each other's program", async () => {
  await using box = sandbox();
  box.env.CODEX_HOME = box.env.CLAUDE_CONFIG_DIR = `${box.home}/shared`;
  await install(box, "codex", "claude");
  await uninstall(box, "claude");
  assert.equal((await box.run([...installedBeckon(box, "codex"), "uninstall", "codex", "--yes"])).code, 0);
  assert.deepEqual(names(box), []);
});

Deno.test("later edits survive, and Codex's hooks that move are named", async () => {
  await using box = sandbox();
  await install(box, "codex");
  const file = JSON.parse(readIfThere(`${box.home}/.codex/hooks.json`));
  const theirs = [{ hooks: [{ type: "command", command: "~/.codex/beckon/beckon notify done Hello" }] }];
  file.hooks.Stop.push(...theirs);
  const path = box.write(".codex/hooks.json", file);
  assert.match(await uninstall(box, "codex"), /Stop hook moves up.*trust it again.*notify done Hello/);
  assert.deepEqual(JSON.parse(readIfThere(path)), { hooks: { Stop: theirs } });
  assert.deepEqual(JSON.parse(readIfThere(`${box.home}/.codex/beckon/hooks.json.beckon-backup`)), file);
});

Deno.test("entries are removed even when Beckon's folder was deleted by hand", async () => {
  await using box = sandbox();
  box.write(".codex/config.toml", 'notify = ["mine"]\n');
  await install(box, ...AGENTS, "--legacy-notify");
  for (const agent of AGENTS) Deno.removeSync(`${box.home}/.${agent}/beckon`, { recursive: true });
  await uninstall(box, ...AGENTS);
  const left = names(box).filter((name) => !/-backup$|gitignore$/.test(name));
  assert.deepEqual(left.map((name) => readIfThere(`${box.home}/${name}`).replace(/\s/g, "")), [
    "{}",
    'notify=["mine"]',
    "{}",
    "[]",
    '{"version":1,"plugins":[]}',
  ]);
});

Deno.test("uninstall cancels the agent's waiting alerts, and leaves no process", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server, 600));
  await install(box, "claude");
  await finishTurn(box, "claude", "s");
  await until("the alert to wait", () => box.history().some(({ type }) => type === "raised"));
  await uninstall(box, "claude");
  await box.settled();
  assert.ok(box.history().some(({ type }) => type === "cancelled"));
});

Deno.test("another agent's waiting alert outlives the uninstall of the copy that started the worker", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server));
  await install(box, "codex", "claude");
  await fromBundle(box, ["mute", "1h"]);
  await finishTurn(box, "codex", "first");
  await until("Codex's worker", () => box.history().some(({ type }) => type === "raised"));
  await finishTurn(box, "claude", "second");
  await uninstall(box, "codex");
  await fromBundle(box, ["mute", "off"]);
  await until("the delivery", () => server.requests.length > 0);
  assert.match(server.requests[0].text, /Claude Code/);
});

Deno.test("--purge deletes our own files with the last agent only", async () => {
  await using box = sandbox();
  const own = ["--home", box.project];
  for (const name of ["notify.json", "secrets.env", "notes.txt"]) box.write(`project/${name}`, "{}");
  box.write(".codex/codex-push-hooks/notify.json", "{}");
  await install(box, "codex", "claude", ...own);
  assert.match(await uninstall(box, "codex", "--purge", ...own), /still installed for Claude Code/);
  assert.ok(existsSync(`${box.project}/notify.json`));
  await uninstall(box, "claude", "--purge", ...own);
  assert.deepEqual(names(box), [".codex/codex-push-hooks/notify.json", "project/notes.txt"]);
});

Deno.test("--purge spares what only lies beside our files, or is named like them", async () => {
  await using server = receiver();
  await using box = sandbox();
  // With this home, the state folder is the one that other programs keep theirs in.
  const own = ["--home", `${box.home}/.local`];
  box.write(".local/notify.json", postingTo(server));
  box.write(".local/notify.json.2.bak", "{}");
  const theirs = [".local/notify.jsonl", ".local/secrets.env.production", ".local/state/editor/undo"];
  for (const name of theirs) box.write(name, "mine");
  await install(box, "claude", ...own);
  await finishTurn(box, "claude", "s");
  await until("the alert", () => server.alerts().length > 0);
  for (const args of [["task", "A task"], ["mute", "1s"]]) await fromBundle(box, [...args, ...own]);
  await box.settled();
  await uninstall(box, "claude", "--purge", ...own);
  assert.deepEqual(names(box), theirs);
});

Deno.test("--purge spares a file named with --config, and another notifier's, in our own folder too", async () => {
  for (
    const [option, folder, name] of [["--config", ".config/beckon", "/notify.json"], ["--home", ".claude/hooks", ""]]
  ) {
    await using box = sandbox();
    box.write(`${folder}/notify.json`, "{}");
    await install(box, "codex", option, `${box.home}/${folder}${name}`);
    await uninstall(box, "codex", "--purge");
    assert.deepEqual(names(box), [`${folder}/notify.json`]);
  }
});

Deno.test("uninstall removes the folders that install made, so an agent that was never there is not found", async () => {
  await using box = sandbox();
  Deno.mkdirSync(`${box.home}/.codex`);
  await install(box, "dsh", "codex", "pi");
  await install(box, "claude", "--scope", "local");
  await install(box, "claude");
  await uninstall(box, "dsh", "codex", "claude", "pi");
  const folders = [".codex", ".dsh", ".pi", ".claude", "project/.claude"];
  assert.deepEqual(folders.filter((folder) => existsSync(`${box.home}/${folder}`)), [".codex"]);
});

Deno.test("uninstall with no agent names those that are installed, and removes none unasked", async () => {
  await using box = sandbox();
  assert.match((await fromBundle(box, ["uninstall"])).stderr, /not installed into any agent/);
  await install(box, "claude", "dsh");
  const { code, stderr } = await fromBundle(box, ["uninstall", "--yes"]);
  assert.match(stderr, /Name one or more of claude, dsh/);
  assert.deepEqual([code, existsSync(`${box.home}/.claude/beckon`)], [2, true]);
});

Deno.test("uninstall ends the watch on a running turn, and frees a folder that the worker does not use", async () => {
  await using box = sandbox();
  await install(box, "claude", "codex");
  await box.run(installedHook(box, "codex", "UserPromptSubmit"), { input: JSON.stringify(prompt("s")) });
  await until("the watch", async () => (await box.workers()).length > 0 && existsSync(statePath(box.state, "state")));
  assert.doesNotMatch(await uninstall(box, "claude"), /still in use/);
  assert.equal((await box.workers()).length, 1);
  await uninstall(box, "codex", "--purge");
  await box.workersGone();
  assert.deepEqual(names(box), []);
});
