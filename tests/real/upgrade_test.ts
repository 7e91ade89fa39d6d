// An upgrade from the first release, which is built here from the repository's history.
import assert from "node:assert/strict";
import { handlersIn } from "../../lib/agents/kit/hook_groups.ts";
import { readIfThere } from "../../lib/base/files.ts";
import { fromBundle, install, installedHook } from "../install/installed.ts";
import { prompt, stop } from "../support/payloads.ts";
import { receiver, ROOT, sandbox, sleep, until } from "../support/sandbox.ts";
import { codex, shell } from "./rig/codex.ts";
import { dsh } from "./rig/dsh.ts";
import { must } from "./rig/parts.ts";

const FIRST_RELEASE = "56e4a51";

async function installFirstRelease(box, ...agents) {
  const old = `${box.home}/first-release`;
  Deno.mkdirSync(old);
  await must(["git", "archive", "--output", `${old}.tar`, FIRST_RELEASE], { cwd: ROOT });
  await must(["tar", "-xf", `${old}.tar`, "-C", old]);
  const { code, stderr } = await box.run([
    Deno.execPath(),
    "run",
    "-A",
    `${old}/install.ts`,
    ...agents,
    "-y",
    "--no-compile",
  ]);
  assert.equal(code, 0, stderr);
}

Deno.test("0.1.0 upgrades with alerts waiting and a Codex window open, and loses nothing", async () => {
  await using server = receiver();
  const withDelay = (delay) => ({ rate_limit: 0, watching: 0, channels: { webhook: { url: server.url, delay } } });
  await using box = sandbox(withDelay(3600));
  await using agent = await codex(box);
  const beckon = async (...args) => (await box.run([`${box.home}/.local/bin/beckon`, ...args])).stdout;
  const logged = (type, fields) =>
    until(
      type,
      () => box.history().some((it) => it.type === type && Object.keys(fields).every((key) => it[key] === fields[key])),
    );
  const summaries = () => server.alerts().map(({ summary }) => summary);
  const hooksFile = `${box.home}/.codex/hooks.json`;
  const positions = () =>
    handlersIn(readIfThere(hooksFile)).map(({ path, handler }) => [path, handler.command.startsWith("echo")]);
  const neighbour = (name) => ({ hooks: [{ type: "command", command: `echo ran >> "$HOME/${name}"` }] });

  box.write(hooksFile, { hooks: { Stop: [neighbour("earlier")] } });
  await installFirstRelease(box, "codex", "claude");
  const file = JSON.parse(readIfThere(hooksFile));
  file.hooks.Stop.push(neighbour("later"));
  box.write(hooksFile, file);

  const window = await agent.sharedTui();
  await window.submit(agent.script(shell("touch approved", "Before the upgrade?"), { say: "After the upgrade." }));
  await logged("raised", { kind: "approval" });
  for (const session of ["kept", "answered"]) {
    await box.run(installedHook(box, "claude"), { input: JSON.stringify(stop(session, `Session ${session}.`)) });
    await logged("raised", { session });
  }
  const [before, history, workers] = [positions(), box.history(), await box.workers()];

  assert.match((await fromBundle(box, ["doctor"])).stdout, /out of date.*\n.*trust them once more/);
  assert.match(await install(box, "codex"), /trust them once more/);
  assert.deepEqual(positions(), before);
  assert.deepEqual(box.history().slice(0, history.length), history);
  assert.deepEqual(await box.workers(), workers);

  // A new entry cancels an old alert, and the other two go out, once each.
  await box.run(installedHook(box, "claude", "UserPromptSubmit"), { input: JSON.stringify(prompt("answered")) });
  await logged("cancelled", { session: "answered" });
  box.configure(withDelay(0));
  await until("the waiting alerts", () => box.history().filter(({ type }) => type === "sent").length >= 2);
  assert.deepEqual(summaries().sort(), ["Before the upgrade?", "Session kept."]);

  // The open window goes on with the entries that it has read.
  await window.press("y");
  await until("the open window's turn", () => summaries().includes("After the upgrade."));

  // Until our hooks are trusted again a new session skips them, and only them.
  const newTurn = (say) => box.run([agent.program, "exec", "--skip-git-repo-check", agent.script({ say })]);
  await newTurn("Untrusted.");
  assert.deepEqual(["earlier", "later"].map((name) => readIfThere(`${box.home}/${name}`)), [
    "ran\nran\n",
    "ran\nran\n",
  ]);
  assert.match(await beckon("doctor"), /✗ Codex skips (\d+) of our \1 hooks/);
  const review = await agent.sharedTui();
  await review.waitFor("Trust all and continue");
  await review.choose("Down", "› 1.");
  await review.choose("Enter", "Hooks need review");
  assert.doesNotMatch(await beckon("doctor"), /✗|trust the new/);
  await newTurn("Trusted.");
  await until("the new session's turn", () => summaries().includes("Trusted."));
  assert.deepEqual(summaries().slice(2), ["After the upgrade.", "Trusted."]);
});

Deno.test("a dsh that runs through an upgrade from 0.1.0 still alerts, once for each wait", async () => {
  await using server = receiver();
  await using box = sandbox({ rate_limit: 0, channels: { webhook: { url: server.url } } });
  await using agent = await dsh(box);
  await installFirstRelease(box, "dsh");
  const web = await agent.web();
  await install(box, "dsh");
  // dsh notices the changed entry by itself.
  await sleep(5000);
  const questions = [{
    id: "store",
    question: "Which database?",
    options: [{ label: "Postgres" }, { label: "SQLite" }],
  }];
  await web.submit(
    agent.script({ calls: [{ name: "ask_user_question", input: { questions } }] }, { say: "It is set up." }),
  );
  const answer = await web.question();
  await until("the question", () => server.alerts().length > 0);
  await answer();
  await until("the turn's end", () => server.alerts().length > 1);
  await box.settled();
  assert.deepEqual(server.alerts().map(({ kind }) => kind), ["question", "done"]);
});
