import assert from "node:assert/strict";
import { HOOKS } from "../../lib/agents/codex/hooks.ts";
import { readIfThere } from "../../lib/base/files.ts";
import { finishTurn, fromBundle, install, installedBeckon, postingTo, upgrade } from "../install/installed.ts";
import { copyOfRepository, expectOneAlert } from "../install/repository.ts";
import { receiver, sandbox, until } from "../support/sandbox.ts";
import { claude } from "./rig/claude.ts";
import { codex } from "./rig/codex.ts";
import { desktop } from "./rig/desktop.ts";
import { dsh } from "./rig/dsh.ts";
import { must } from "./rig/parts.ts";
import { reasonix } from "./rig/reasonix.ts";
import { tmux } from "./rig/tmux.ts";

const doctor = async (box) => (await fromBundle(box, ["doctor"])).stdout;
const untrusting = (box, agent) =>
  box.run([agent.program, "exec", "--skip-git-repo-check", agent.script({ say: "Done." })]);

Deno.test("Codex trusts our hooks and a neighbour's after an upgrade, and doctor asks it", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server), { name: "zoë q/$x" });
  await using agent = await codex(box);
  const neighbour = (name) => ({ hooks: [{ type: "command", command: `echo ran >> "$HOME/${name}"` }] });
  box.write(".codex/hooks.json", { hooks: { Stop: [neighbour("earlier")] } });
  await install(box, "codex");
  const file = JSON.parse(readIfThere(`${box.home}/.codex/hooks.json`));
  file.hooks.Stop.push(neighbour("later"));
  box.write(".codex/hooks.json", file);
  await untrusting(box, agent);
  const before = await doctor(box);
  assert.match(before, /✗ Codex skips (\d+) of our \1 hooks as untrusted.*\n.*\/hooks/);
  assert.match(before, /never run, but Codex began a session/);

  await agent.sharedTui();
  await upgrade(box, "codex");
  const after = await doctor(box);
  assert.match(after, new RegExp(`✓ Codex trusts all ${HOOKS.length} hooks`));
  assert.doesNotMatch(after, /Fix:.*trust/);
  await expectOneAlert(box, server, "codex", () => untrusting(box, agent));
  assert.deepEqual(["earlier", "later"].map((name) => readIfThere(`${box.home}/${name}`)), ["ran\n", "ran\n"]);

  // What uninstall warns of is real: only the later neighbour loses its trust.
  assert.match((await fromBundle(box, ["uninstall", "codex", "--yes"])).stdout, /moves up.*later/);
  await untrusting(box, agent);
  assert.deepEqual(["earlier", "later"].map((name) => readIfThere(`${box.home}/${name}`)), ["ran\nran\n", "ran\n"]);
});

for (const hooks of [true, false]) {
  Deno.test(`--legacy-notify gives one alert a turn with hooks ${hooks ? "on" : "off"}`, async () => {
    await using server = receiver();
    await using box = sandbox(postingTo(server));
    const config = `# mine\nnotify = ["sh", "-c", 'echo "$0" > "$HOME/heard"']\nfeatures.hooks = ${hooks}`;
    await using agent = await codex(box, { config });
    await install(box, "codex", "--legacy-notify");
    await expectOneAlert(box, server, "codex", () => agent.headless(agent.script({ say: "Done." })));
    await until("the user's own program", () => readIfThere(`${box.home}/heard`)?.includes("agent-turn-complete"));
  });
}

for (const [name, rig] of Object.entries({ codex, claude, reasonix, dsh })) {
  Deno.test(`${name} alerts when installed, and works on when Beckon is deleted`, async () => {
    await using server = receiver();
    await using box = sandbox(postingTo(server));
    await using agent = await rig(box);
    const turn = () => agent.headless(agent.script({ say: "Done." }));
    await install(box, name);
    await expectOneAlert(box, server, name, turn);
    const requests = agent.requests.length;
    // Doctor recognises this agent's sessions: without the record of the hooks, it misses them.
    Deno.removeSync(box.state, { recursive: true });
    assert.match(await doctor(box), /began a session .* without it/);
    Deno.removeSync(`${box.home}/.${name}/beckon`, { recursive: true });
    const { code, stdout, stderr } = await turn();
    assert.equal(code, 0, stderr);
    assert.match(stdout, /Done\./);
    assert.equal(agent.requests.length, requests * 2);
  });
}

Deno.test("dsh starts before, during and after an install and an uninstall", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server));
  await using agent = await dsh(box);
  const starts = async () => {
    const { code, stderr } = await agent.headless(agent.script({ say: "Done." }));
    assert.equal(code, 0, stderr);
  };
  const patch = box.write(".dsh/cordis.patch.yml", "# mine\n[]\n");
  await starts();
  const running = await agent.web();
  await Promise.all([install(box, "dsh"), starts()]);
  await starts();
  await until("the running server to load the plugin", async () => {
    await running.submit(agent.script({ say: "From the web." }));
    await running.ended();
    // Not until the worker is idle: it takes this process for a script, and may wait 30 s for its next run.
    const arrived = () => server.alerts().some(({ summary }) => summary === "From the web.");
    return await until("its alert", arrived, 8000).catch(() => false);
  });
  // With this, the file cannot simply be put back as it was.
  Deno.writeTextFileSync(patch, "# added\n", { append: true });
  await Promise.all([fromBundle(box, ["uninstall", "dsh", "--yes"]), starts()]);
  assert.equal(readIfThere(patch), "# mine\n[]\n# added\n");
  await starts();
  await running.submit(agent.script({ say: "Done." }));
  assert.equal(await running.ended(), "completed");
});

Deno.test("installed from a clone, Beckon delivers after the clone, Deno and its cache are gone", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server));
  await using agent = await claude(box);
  const [clone, cache, deno] = ["clone", "cache", "deno"].map((name) => `${box.home}/${name}`);
  await must(["git", "clone", "--quiet", `file://${await copyOfRepository(box)}`, clone]);
  await must(["cp", "-R", box.env.DENO_DIR, cache]);
  Deno.copyFileSync(Deno.execPath(), deno);
  box.env.DENO_DIR = cache;
  const { code, stderr } = await box.run([deno, "run", "-A", "install.ts", "claude", "-y", "--no-compile"], {
    cwd: clone,
  });
  assert.equal(code, 0, stderr);
  assert.equal(await must(["git", "-C", clone, "status", "--porcelain", "--ignored"]), "");
  for (const path of [clone, cache, deno, `${box.home}/repository`]) Deno.removeSync(path, { recursive: true });
  await expectOneAlert(box, server, "claude", () => agent.headless(agent.script({ say: "Done." })));
  assert.equal((await box.run([`${box.home}/.local/bin/beckon`, "doctor"])).code, 0);
});

Deno.test("in a terminal, install offers the agents that it finds and asks first", async () => {
  await using box = sandbox();
  await using server = await tmux(box);
  await install(box, "dsh");
  Deno.mkdirSync(`${box.home}/.codex`);
  for (const answer of ["n", "y"]) {
    const pane = await server.open([...installedBeckon(box, "dsh"), "install"]);
    await pane.waitFor(/Which agents[^]*dsh/);
    assert.doesNotMatch(await pane.screen(), /Claude Code/);
    await pane.press("Enter");
    await pane.waitFor("Install Beckon for Codex, dsh?");
    await pane.press(answer);
    await pane.waitFor(answer === "n" ? "Nothing was changed" : /Created ~\/\.codex\/hooks\.json/);
    assert.equal(readIfThere(`${box.home}/.codex/hooks.json`) !== undefined, answer === "y");
  }
});

Deno.test("doctor tells a session with a notification daemon from one without, and shows no banner", async () => {
  for (const daemon of [true, false]) {
    await using box = sandbox();
    await using screen = await desktop({ daemon });
    Object.assign(box.env, screen.env);
    assert.match(await doctor(box), daemon ? /✓ desktop: ready/ : /✗ desktop: no notification daemon/);
    if (daemon) assert.deepEqual(await screen.banners(), []);
  }
});

Deno.test("in a terminal, uninstall with no agent offers those that are installed", async () => {
  await using box = sandbox();
  await using server = await tmux(box);
  await install(box, "claude", "dsh");
  const pane = await server.open([...installedBeckon(box, "dsh"), "uninstall"]);
  await pane.waitFor(/which agents[^]*Claude Code[^]*dsh/);
  await pane.press("Space");
  await pane.press("Enter");
  await pane.waitFor("Remove Beckon from Claude Code?");
  await pane.press("y");
  await pane.waitFor("Deleted ~/.claude/settings.json");
  assert.ok(readIfThere(`${box.home}/.dsh/cordis.patch.yml`));
});

Deno.test("install and doctor offer to copy a variable of the configuration from the shell to secrets.env", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo({ url: "${ALERTS_URL}" }));
  const secrets = `${box.home}/.config/beckon/secrets.env`;
  box.env.ALERTS_URL = `${server.url}/private`;
  const output = await install(box, "claude");
  assert.match(output, /Copied ALERTS_URL from this shell to ~\/\.config\/beckon\/secrets\.env/);
  assert.doesNotMatch(output, /private/);
  assert.equal(Deno.statSync(secrets).mode & 0o777, 0o600);

  Deno.removeSync(secrets);
  assert.match(await doctor(box), /✗ .*ALERTS_URL/);
  await using terminals = await tmux(box);
  for (const answer of ["n", "y"]) {
    const pane = await terminals.open([...installedBeckon(box, "claude"), "doctor"]);
    await pane.waitFor("Copy ALERTS_URL to");
    await pane.press(answer);
    await pane.waitFor(/faults?, \S+ warning/);
    assert.equal(readIfThere(secrets) !== undefined, answer === "y");
  }
  delete box.env.ALERTS_URL;
  await finishTurn(box, "claude", "s");
  await until("the alert", () => server.alerts().length === 1);
});
