import assert from "node:assert/strict";
import { readIfThere } from "../../lib/base/files.ts";
import { repositoryOf } from "../../lib/base/repository.ts";
import { statePath } from "../../lib/base/state_names.ts";
import { appendHistory } from "../../lib/store/history.ts";
import { readSwitches } from "../../lib/store/switches.ts";
import { event, request, stop } from "../support/payloads.ts";
import { receiver, sandbox, until } from "../support/sandbox.ts";

const later = ({ url }) => ({ channels: { later: { type: "webhook", url, delay: 3600 } } });
const text = async (box, ...args) => (await box.beckon(args)).stdout;
const json = async (box, ...args) => JSON.parse(await text(box, ...args, "--json"));

/** Makes a repository called "shop" with one commit, and returns a function that runs Git in it. */
async function repository(box) {
  const git = async (...args) => {
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.test"];
    const { code, stderr } = await box.run(["git", ...identity, "-C", `${box.home}/shop`, ...args]);
    assert.equal(code, 0, stderr);
  };
  box.write("shop/api/README", "");
  await git("init", "-b", "main");
  await git("commit", "--allow-empty", "-m", "Start");
  return git;
}

Deno.test("a checkout is known by its repository, and by its worktree or branch", async () => {
  await using box = sandbox();
  const git = await repository(box);
  await git("worktree", "add", "../refunds", "-b", "feature/refunds");
  await git("worktree", "add", "../trees/a1/shop", "-b", "fix-tax");
  await git("clone", "--bare", ".", "../store.git");
  await git("-C", "../store.git", "worktree", "add", "../hotfix");
  const named = (path) => {
    const { name, checkout, folder } = repositoryOf(`${box.home}/${path}`);
    return `${name} ${checkout} ${folder.slice(box.home.length)}`;
  };
  assert.deepEqual(["shop/api", "refunds", "trees/a1/shop", "hotfix"].map(named), [
    "shop main /shop",
    "shop refunds /shop",
    "shop fix-tax /shop",
    "store hotfix /store.git",
  ]);
  await git("checkout", "--detach");
  assert.match(named("shop"), /^shop [\da-f]{7} /);
  assert.equal(repositoryOf(box.project), undefined);
});

Deno.test("with several sessions waiting", async (t) => {
  await using server = receiver();
  await using box = sandbox(later(server));
  await (await repository(box))("worktree", "add", "../refunds");
  const at = (folder, payload) => ({ ...payload, cwd: `${box.home}/${folder}` });
  const waiting = async () => (await json(box, "status")).waiting.map(({ session }) => session);
  assert.equal(await text(box, "status", "--short"), "\n");
  await box.hook("codex", at("shop", stop("s1", "Moved the tables.")));
  await box.hook("claude", at("#[fg=red]web", event("s2", "StopFailure", { error: "Overloaded" })));
  await box.hook("claude", at("refunds", request("s3")));
  await box.hook("claude", at("refunds", request("s3", "make lint")));
  await box.hook("codex", at("#[fg=red]docs", request("s4")), { env: { SSH_TTY: "/dev/pts/99" } });
  const lines = (await text(box, "status")).split("\n\n")[0].split("\n");

  await t.step("status opens with one line for each, requests first", () => {
    assert.deepEqual(lines.map((line) => line.split(/ {2,}/).filter((_, column) => column % 2 || column === 4)), [
      ["approval", "Claude Code", "[shop: refunds] Run the tests · and 1 more"],
      ["approval", "Codex", `[#[fg=red]docs @ ${Deno.hostname()}] Run the tests`],
      ["failed", "Claude Code", "[#[fg=red]web] Overloaded"],
      ["done", "Codex", "[shop: main] Moved the tables."],
    ]);
  });

  await t.step("a narrow terminal shows a request whole, and keeps a finished turn to its line", async () => {
    const { stdout } = await box.beckon(["status"], { env: { COLUMNS: "50" } });
    assert.match(stdout, /\[shop: refunds\] Run\s+the\s+tests\s+·\s+and\s+1\s+more\n/);
    assert.match(stdout, /\[shop: main\] Moved.*…\n\n/);
  });

  await t.step("status --short is one line, with none of tmux's markup", async () => {
    assert.equal(await text(box, "status", "--short"), "2 asking: shop, [fg=red]docs · 1 failed · 1 done\n");
  });

  await t.step("status lists only the agents that are there", async () => {
    assert.deepEqual((await json(box, "status")).agents.map(({ agent }) => agent).sort(), ["claude", "codex"]);
  });

  await t.step("why takes a project or an agent", async () => {
    const sessions = [];
    for (const word of ["Shop", "codex", "Claude Code"]) sessions.push((await json(box, "why", word)).session);
    assert.deepEqual(sessions, ["s3", "s4", "s3"]);
  });

  await t.step("clear cancels nothing with no argument, an empty input or an unknown id", async () => {
    for (const [args, input] of [[[], undefined], [[], " \n"], [["zzzzzzzz"], undefined]]) {
      const { code, stderr } = await box.beckon(["clear", ...args], { input });
      assert.deepEqual([code, /Nothing was cleared/.test(stderr)], [0, true]);
    }
    assert.equal((await waiting()).length, 5);
  });

  await t.step("clear takes the id that status shows, and cancels that session's alerts only", async () => {
    await box.beckon(["clear", lines[0].slice(0, 6)]);
    assert.deepEqual(await waiting(), ["s1", "s2", "s4"]);
  });

  await t.step("each command that reads the state restarts a dead worker", async () => {
    if (Deno.build.os === "windows") return;
    for (const command of [["why"], ["log"], ["status", "--short"]]) {
      const [dead] = await until("a worker", async () => (await box.workers()).length === 1 && box.workers());
      Deno.kill(dead, "SIGKILL");
      await box.settled();
      await box.beckon(command);
      await until(`a worker after ${command}`, async () => (await box.workers()).length > 0);
    }
  });
});

Deno.test("status cuts off no session, however many wait", async () => {
  await using server = receiver();
  await using box = sandbox(later(server));
  const origin = { place: { env: {} }, trials: [], config: { folder: `${box.home}/.config/beckon` } };
  for (let index = 0; index < 60; index++) {
    const raises = [{ kind: index === 30 ? "approval" : "done", key: "k", ends: {}, summary: `Turn ${index}` }];
    const signal = { version: 1, agent: "Script", session: `s${index}`, at: Date.now(), raises, origin };
    box.write(`${box.state}/spool/${Date.now()}-${index}.json`, signal);
  }
  const lines = (await text(box, "status")).split("\n\n")[0].split("\n");
  assert.equal(lines.length, 60);
  assert.match(lines[0], /approval .* Turn 30$/);
});

Deno.test("status shows a channel that is failing, until it sends again", async () => {
  await using server = receiver();
  await using box = sandbox(later(server));
  const tried = (type, reason) => appendHistory(box.state, [{ at: Date.now(), type, channel: "later", reason }]);
  tried("retrying", "no connection");
  assert.match(await text(box, "status"), /later .*failing, last .* ago: no connection/);
  tried("sent");
  assert.doesNotMatch(await text(box, "status"), /failing/);
});

Deno.test("off takes a name that notify was given, and refuses a misspelt agent", async () => {
  await using server = receiver();
  await using box = sandbox(later(server));
  await box.beckon(["notify", "done", "Shipped", "--agent", "Deploy"]);
  await box.beckon(["notify", "done", "Copied", "--agent", "Backup"]);
  assert.match(await text(box, "off", "deploy"), /^Alerts are off for Deploy/);
  const { waiting, agents } = await json(box, "status");
  assert.deepEqual(waiting.map(({ agent }) => agent), ["Backup"]);
  assert.deepEqual(agents.map(({ agent, on }) => [agent, on]), [["Deploy", false]]);
  assert.match((await box.beckon(["off", "cluade"])).stderr, /did you mean "claude"/);
  assert.match(await text(box, "off", "Nightly"), /No alert has come from "Nightly" yet/);
});

Deno.test("mute until a time of day ends when the clock next shows it", async () => {
  await using box = sandbox();
  for (const [typed, time] of [["until 15:00", "15:00"], ["until 3:05 am", "03:05"]]) {
    await box.beckon(["mute", ...typed.split(" ")], { env: { TZ: "UTC" } });
    const { mutedUntil } = readSwitches(box.state);
    assert.equal(new Date(mutedUntil).toISOString().slice(11, 16), time);
    assert.ok(mutedUntil > Date.now() - 60_000 && mutedUntil <= Date.now() + 86_400_000);
  }
  assert.match((await box.beckon(["mute", "until", "25:00"])).stderr, /no time of day/);
});

Deno.test("a Chinese sentence wraps at the terminal's width", async () => {
  await using box = sandbox();
  appendHistory(box.state, [{ at: Date.now(), type: "note", reason: "已修复登录问题".repeat(6) }]);
  const { stdout } = await box.beckon(["log"], { env: { COLUMNS: "40" } });
  assert.deepEqual(stdout.match(/[\u4e00-\u9fff]+/g).map(({ length }) => length), [15, 15, 12]);
});

Deno.test("status --short shows a script's alert, though tool calls are skipped meanwhile", async () => {
  await using server = receiver();
  await using box = sandbox(later(server));
  await box.beckon(["notify", "failed", "Broke"]);
  await until("tool calls to be skipped", () => readIfThere(statePath(box.state, "quiet")) !== undefined);
  assert.equal(await text(box, "status", "--short"), "1 failed\n");
});

Deno.test("clear takes the session from any agent's payload", async () => {
  await using server = receiver();
  await using box = sandbox(later(server));
  for (const session of ["s1", "s2"]) await box.beckon(["notify", "done", "Built", "--session", session]);
  await box.beckon(["clear"], { input: JSON.stringify({ type: "user/message", session: "s1", data: {} }) });
  assert.deepEqual((await json(box, "status")).waiting.map(({ session }) => session), ["s2"]);
});

Deno.test("what arrives names the checkout and the changed file, and a script's question is its text alone", async () => {
  await using server = receiver();
  await using box = sandbox({ channels: { now: { type: "webhook", url: server.url } } });
  await (await repository(box))("worktree", "add", "../refunds");
  const edit = { cwd: `${box.home}/refunds`, tool_name: "Edit", tool_input: { file_path: "/srv/tax.ts" } };
  await box.hook("claude", event("s1", "PermissionRequest", edit));
  await box.beckon(["notify", "waiting", "Plug in the key"]);
  await until("both alerts", () => server.alerts().length === 2);
  assert.deepEqual(server.alerts().map(({ body }) => body).sort(), [
    "[project] Plug in the key",
    "[shop: refunds] Allow this file change? · tax.ts · Edit",
  ]);
});
