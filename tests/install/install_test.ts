import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { HOOKS } from "../../lib/agents/claude/hooks.ts";
import { parseToml } from "../../lib/agents/codex/notify.ts";
import { handlersIn } from "../../lib/agents/kit/hook_groups.ts";
import { readIfThere } from "../../lib/base/files.ts";
import { stop } from "../support/payloads.ts";
import { receiver, sandbox, until } from "../support/sandbox.ts";
import { filesUnder, finishTurn, fromBundle, install, installedHook, postingTo, SILENT, standIn } from "./installed.ts";

const AGENTS = ["codex", "claude", "reasonix", "dsh"];
const launcher = (box, agent) => readIfThere(`${box.home}/.${agent}/beckon/${agent}.sh`);
const stateOf = (box, agent) => /--state-dir (\S+)/.exec(launcher(box, agent))[1];
const events = (path) => handlersIn(readIfThere(path)).map(({ event }) => event);

Deno.test("each agent's installed line delivers from an awkward home, in an awkward project", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server), { name: "zoë q/$x O'Neil & `Co` #1" });
  await install(box, ...AGENTS);
  for (const name of ["deno.json", "package.json", "deno.lock", "tsconfig.json"]) box.write(`project/${name}`, "{ no");
  box.write("package.json", { type: "commonjs" });
  const project = filesUnder(box.project);
  // The hooks carry their locations, so the agent's environment does not matter.
  box.env.XDG_CONFIG_HOME = box.env.XDG_STATE_HOME = `${box.home}/elsewhere`;
  for (const agent of AGENTS) await finishTurn(box, agent, "s");
  await until("four alerts", () => server.alerts().length === 4);
  assert.deepEqual(server.alerts().map(({ agent }) => agent).sort(), AGENTS.toSorted());
  assert.deepEqual(filesUnder(box.project), project);
  assert.match((await box.run([`${box.home}/.local/bin/beckon`, "--version"])).stdout, /^beckon \d/);
});

Deno.test("a second install writes no file, and the agents share one copy", async () => {
  await using box = sandbox();
  await install(box, "codex");
  await install(box, "claude", "dsh", "reasonix");
  const files = filesUnder(box.home);
  assert.match(await install(box, ...AGENTS.toReversed()), /up to date/);
  assert.deepEqual(filesUnder(box.home), files);
  assert.equal(Deno.statSync(`${box.home}/.dsh/beckon/deno`).nlink, 4);
});

Deno.test("a symlink, its mode and a neighbour survive two installs and an uninstall", async () => {
  await using box = sandbox();
  const original =
    '{\n\t// mine\n\t"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "~/.claude/another.sh"}]}]}\n}';
  const real = box.write("dotfiles/settings.json", original);
  const link = `${box.home}/.claude/settings.json`;
  Deno.mkdirSync(`${box.home}/.claude`);
  Deno.symlinkSync("../dotfiles/settings.json", link);
  for (const mode of [0o600, 0o664]) {
    Deno.chmodSync(real, mode);
    const isKept = () => {
      assert.ok(Deno.lstatSync(link).isSymlink);
      assert.equal(Deno.statSync(real).mode & 0o777, mode);
    };
    await install(box, "claude");
    await install(box, "claude");
    isKept();
    const [first, ...rest] = handlersIn(readIfThere(real)).filter(({ event }) => event === "Stop");
    assert.deepEqual([first.handler.command, rest.length], ["~/.claude/another.sh", 1]);
    assert.equal(readIfThere(link.replace(/[^/]*$/, "beckon/$&.beckon-backup")), original);
    await fromBundle(box, ["uninstall", "claude", "--yes"]);
    isKept();
    assert.equal(readIfThere(real), original);
  }
});

Deno.test("config.toml is left alone, and --legacy-notify chains its notify", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server));
  const mine = standIn(box, "mine", 'printf "%s\\n" "$@" > "$HOME/heard"');
  const original = `# mine\nnotify = ["${mine}", "--home"] # keep\n\n[tui]\nanimations = false`;
  const path = box.write(".codex/config.toml", original);
  await install(box, "codex");
  assert.equal(readIfThere(path), original);
  await install(box, "codex", "--legacy-notify");
  await install(box, "codex");
  const rollout = { type: "session_meta", payload: { id: "s", thread_source: "user", source: "cli" } };
  box.write(".codex/sessions/2027/01/02/rollout-2027-01-02T00-00-00-s.jsonl", `${JSON.stringify(rollout)}\n`);
  const ids = { "thread-id": "s", "turn-id": "t", client: "codex-tui", cwd: box.project };
  const payload = JSON.stringify({ type: "agent-turn-complete", ...ids, "last-assistant-message": "All done." });
  await box.run(installedHook(box, "codex"), { input: JSON.stringify({ ...stop("s"), turn_id: "t" }) });
  await box.run([...parseToml(readIfThere(path)).notify, payload]);
  await until("the user's own program", () => readIfThere(`${box.home}/heard`) === `--home\n${payload}\n`);
  await until("the alert", () => server.alerts().length > 0);
  await box.settled();
  assert.equal(server.alerts().length, 1);
  Deno.writeTextFileSync(path, "\n[added]\n", { append: true });
  await fromBundle(box, ["uninstall", "codex", "--yes"]);
  assert.equal(readIfThere(path), `${original}\n[added]\n`);
});

Deno.test("a file that cannot be edited stops the whole install, and the error names the cause", async () => {
  const cases = [
    ["codex", ".codex/hooks.json", '{\n  "hooks": {\n    "Stop": [}\n}', /hooks\.json", line 3/],
    ["codex", ".codex/hooks.json", '{\n"hooks": []}', /line 2: an object expected/],
    ["claude", ".claude/settings.json", '{"hooks": {},\n"hooks": {}}', /line 2: "hooks" is there twice/],
    ["claude", ".claude/settings.json", new Uint8Array([0xff, 0xfe, 0x7b, 0, 0x7d, 0]), /not UTF-8/],
    ["dsh", ".dsh/cordis.patch.yml", "# mine\nid: x\n", /line 2: a list expected/],
    ["dsh", ".dsh/cordis.patch.yml", "- insert:\n  - id: beckon\n    name: x\n", /another plugin has the id/],
  ];
  for (const [agent, path, content, error] of cases) {
    await using box = sandbox();
    Deno.writeFileSync(box.write(path, ""), typeof content === "string" ? new TextEncoder().encode(content) : content);
    const files = filesUnder(box.home);
    const { code, stderr } = await fromBundle(box, ["install", "reasonix", agent, "--yes"]);
    assert.match(stderr, error);
    assert.equal(code, 1);
    assert.deepEqual(filesUnder(box.home), files);
  }
});

Deno.test("--dry-run prints a diff without the neighbouring secret, and changes nothing", async () => {
  await using box = sandbox();
  const path = box.write(".claude/settings.json", '{\n  "env": { "ANTHROPIC_API_KEY": "hunter2" }\n}\n');
  const files = filesUnder(box.home);
  const { code, stdout } = await fromBundle(box, ["install", "claude", "--dry-run"]);
  assert.equal(code, 0);
  assert.ok(stdout.startsWith(`--- ${path}\n+++ ${path}\n@@ -1,3 +1,`));
  assert.match(stdout, /^\+ {4}"Stop": \[$/m);
  assert.doesNotMatch(stdout, /hunter2/);
  assert.deepEqual(filesUnder(box.home), files);
});

Deno.test("usage errors exit 2 and change nothing", async () => {
  await using box = sandbox();
  const cases = [
    [["codex"], /add --yes/],
    [["codex", "--scope", "local", "--yes"], /Codex has no local scope/],
    [["codex", "claude", "--settings", "x.json", "--yes"], /exactly one agent/],
    [["claude", "--legacy-notify", "--yes"], /only for codex/],
  ];
  for (const [args, error] of cases) {
    const { code, stderr } = await fromBundle(box, ["install", ...args]);
    assert.match(stderr, error);
    assert.equal(code, 2);
  }
  assert.deepEqual(filesUnder(box.home), {});
});

Deno.test("with no agent named, those that are found are installed", async () => {
  await using box = sandbox();
  box.env.PATH = `${box.home}/bin`;
  assert.match((await fromBundle(box, ["install", "--yes"])).stderr, /Cannot find an agent/);
  standIn(box, "dsh", "");
  Deno.mkdirSync(`${box.home}/.codex`);
  await install(box);
  assert.deepEqual(AGENTS.filter((agent) => existsSync(`${box.home}/.${agent}/beckon`)), ["codex", "dsh"]);
});

Deno.test("Claude Code gets only the events that its version accepts", async () => {
  await using box = sandbox();
  const all = HOOKS.map(({ event }) => event);
  const path = `${box.home}/.claude/settings.json`;
  const older = all.filter((event) => event !== "Interrupt");
  for (const [version, expected] of [["", older], ["2.1.358", all], ["", all], ["2.1.200", older], ["2.10.0", all]]) {
    standIn(box, "claude", version ? `echo "${version} (Claude Code)"` : "exit 1");
    await install(box, "claude");
    assert.deepEqual(events(path).sort(), expected.toSorted(), version);
  }
  standIn(box, "claude", 'echo "2.1.99 (Claude Code)"');
  assert.match((await fromBundle(box, ["install", "claude", "--yes"])).stderr, /2\.1\.99 is too old/);
});

Deno.test("scopes and --settings edit only their own file, and leave no backup in the project", async () => {
  await using box = sandbox();
  const local = box.write("project/.claude/settings.local.json", "{}");
  await install(box, "claude", "--scope", "local");
  await install(box, "claude", "codex", "--scope", "project");
  await install(box, "claude", "--settings", "~/other.json");
  const expected = [".claude/settings.json", ".claude/settings.local.json", ".codex/hooks.json"];
  assert.deepEqual(Object.keys(filesUnder(box.project)), expected);
  assert.ok(!existsSync(`${box.home}/.claude/settings.json`));
  await fromBundle(box, ["uninstall", "claude", "--scope", "local", "--yes"]);
  assert.equal(readIfThere(local), "{}");
  assert.ok(events(`${box.home}/other.json`).includes("Stop") && existsSync(`${box.home}/.claude/beckon/hook.js`));
  await fromBundle(box, ["uninstall", "claude", "codex", "--yes"], { cwd: box.home });
  assert.deepEqual(Object.keys(filesUnder(box.home)), ["project/.claude/settings.local.json"]);
});

Deno.test("--disabled installs an agent that stays silent until it is switched on", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server));
  assert.match(await install(box, "claude", "--disabled"), /beckon on claude/);
  await finishTurn(box, "claude", "before");
  await box.settled();
  await fromBundle(box, ["on", "claude"]);
  await finishTurn(box, "claude", "after");
  await until("the alert", () => server.alerts().length > 0);
  assert.deepEqual(server.alerts().map(({ session }) => session), ["after"]);
});

Deno.test("--no-sidecar and --home hold at the next install", async () => {
  await using box = sandbox();
  const manifest = () => JSON.parse(readIfThere(`${box.home}/.reasonix/beckon/reasonix-plugin.json`));
  await install(box, "reasonix", "--no-sidecar", "--home", `${box.home}/own`);
  await install(box, "reasonix");
  assert.equal(manifest().runtime, undefined);
  await install(box, "reasonix", "--sidecar");
  assert.deepEqual([manifest().runtime.args, stateOf(box, "reasonix")], [["--sidecar"], `${box.home}/own/state`]);
});

Deno.test("install names what would keep Codex from running hooks, and a predecessor", async () => {
  await using box = sandbox();
  box.write(".codex/config.toml", "[features]\ncodex_hooks = false\n");
  const theirs = { type: "command", command: "bash ~/.codex/codex-push-hooks/scripts/notify.sh stop" };
  const scripts = ["task-done", "permission-request"].map((name) => ({
    ...theirs,
    command: `~/.codex/hooks/${name}.sh`,
  }));
  box.write(".codex/hooks.json", { hooks: { Stop: [{ hooks: [theirs, ...scripts] }] } });
  const output = await install(box, "codex");
  for (
    const words of [
      /codex_hooks = false/,
      /Another notifier \(codex-push-hooks\)/,
      /\(task-done\.sh\)[^]*\(permission-request\.sh\)/,
      /\/hooks/,
    ]
  ) {
    assert.match(output, words);
  }
});

Deno.test("with the program or its script deleted, every hook is silent and exits 0", async () => {
  await using box = sandbox();
  await install(box, "codex", "claude");
  const run = (agent) => box.run(installedHook(box, agent), { input: JSON.stringify(stop("s")) });
  Deno.removeSync(`${box.home}/.claude/beckon/hook.js`);
  assert.deepEqual(await run("claude"), SILENT);
  Deno.removeSync(`${box.home}/.codex/beckon/deno`);
  assert.deepEqual(await run("codex"), SILENT);
  Deno.removeSync(`${box.home}/.codex/beckon`, { recursive: true });
  assert.deepEqual(await run("codex"), SILENT);
});

Deno.test("--home holds at the next install for a person who always sets XDG variables", async () => {
  await using box = sandbox();
  box.env.XDG_CONFIG_HOME = `${box.home}/xdg`;
  await install(box, "codex", "--home", `${box.home}/own`);
  await install(box, "codex");
  assert.equal(stateOf(box, "codex"), `${box.home}/own/state`);
});

Deno.test("a relative location does not depend on the folder that install ran in", async () => {
  await using box = sandbox();
  await install(box, "claude", "--home", "../own");
  assert.equal(stateOf(box, "claude"), `${box.home}/own/state`);
});

Deno.test("the commands that install suggests reach the files that the hooks use", async () => {
  await using server = receiver();
  await using box = sandbox();
  box.write("my own/notify.json", postingTo(server));
  const output = await install(box, "claude", "--disabled", "--home", `${box.home}/my own`);
  const [, options] = /add (--.*) to each/.exec(output) ?? assert.fail(output);
  await box.run(["/bin/sh", "-c", `~/.local/bin/beckon on claude ${options}`]);
  await finishTurn(box, "claude", "s");
  await until("the alert", () => server.alerts().length === 1);
});

Deno.test("the advice of import frees the hooks from the file that CC_NOTIFY_CONFIG named", async () => {
  await using box = sandbox();
  box.env.CC_NOTIFY_CONFIG = box.write("theirs.json", { channels: { speech: { enabled: true } } });
  await install(box, "claude");
  const { stdout } = await fromBundle(box, ["import"]);
  delete box.env.CC_NOTIFY_CONFIG;
  await box.run(["/bin/sh", "-c", `~/.local/bin/${/run (beckon install.*?)( again)?$/m.exec(stdout)[1]} --yes`]);
  assert.doesNotMatch(launcher(box, "claude"), /theirs/);
});

Deno.test("an install that cannot write the beckon command succeeds, and says how to run Beckon", async () => {
  await using box = sandbox();
  box.write(".local/bin", "not a folder");
  const output = await install(box, "codex");
  assert.match(output, /trust the new hooks/);
  const [alias] = /alias beckon=.*/.exec(output);
  assert.match((await box.run(["/bin/sh", "-c", `${alias}\nbeckon --version`])).stdout, /^beckon \d/);
  assert.equal((await fromBundle(box, ["uninstall", "codex", "--yes"])).code, 0);
});

Deno.test("--dry-run hides a secret that follows a code fence on its line", async () => {
  await using box = sandbox();
  box.write(".claude/settings.json", '{"note": "```", "env": {"API_KEY": "hunter2"}}');
  const { stdout } = await fromBundle(box, ["install", "claude", "--dry-run"]);
  assert.match(stdout, /^-\{"note"/m);
  assert.doesNotMatch(stdout, /hunter2/);
});
