import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { reasonix, shell } from "./rig/reasonix.ts";
import { stage } from "./rig/stage.ts";

const DONE = /^Reasonix · Task complete.*\[project\] The cache is in place\./;
const DIALOG = "Permission required";
const finish = { say: "The cache is in place." };
const options = [{ label: "Postgres" }, { label: "SQLite" }];
const questions = [{ header: "Store", question: "Which database?", options }];
const ask = { calls: [{ name: "ask", input: { questions } }] };

Deno.test("Reasonix: a finished turn gives one alert", async () => {
  await using run = await stage(reasonix);
  assert.equal((await run.agent.headless(run.agent.script(shell("echo hello"), finish))).code, 0);
  await run.expect(DONE);
});

Deno.test("Reasonix: an approval left open gives one alert, without the command", async () => {
  await using run = await stage(reasonix);
  const window = await run.agent.tui();
  await window.submit(run.agent.script(shell("touch private-name", "It lies outside the project")));
  await run.pushed();
  await run.expect(/^Reasonix · Approval needed(?!.*private-name)/);
});

Deno.test("Reasonix: a slow command approved in time gives none", async () => {
  await using run = await stage(reasonix, { delay: 4 });
  const window = await run.agent.tui();
  await window.submit(run.agent.script(shell("sleep 6", "It lies outside the project"), finish));
  await window.choose("y", DIALOG);
  await run.logged("cancelled", "approval");
  await run.pushed();
  await run.expect(DONE);
});

Deno.test("Reasonix: an answer that comes before our hook has run gives none", async () => {
  // Hooks run one at a time, the project's first, while the dialog is already showing.
  const hooks = { Notification: [{ command: "sleep 3" }] };
  await using run = await stage(reasonix, { before: (box) => box.write("project/.reasonix/settings.json", { hooks }) });
  const window = await run.agent.tui();
  await window.submit(run.agent.script(shell("sleep 6", "It lies outside the project"), finish));
  await window.choose("y", DIALOG);
  await window.waitFor(finish.say);
  await run.pushed();
  await run.expect(DONE);
});

Deno.test("Reasonix: a question left open gives one alert, in the question's words", async () => {
  await using run = await stage(reasonix);
  const window = await run.agent.tui();
  await window.submit(run.agent.script(ask));
  await run.pushed();
  await run.expect(/^Reasonix · Reply needed.*\[project\] Which database\?/);
});

Deno.test("Reasonix: a question answered in time gives none", async () => {
  await using run = await stage(reasonix, { delay: 4 });
  const window = await run.agent.tui();
  await window.submit(run.agent.script(ask, { ...finish, after: run.outwait }));
  await window.choose("Enter", "Type something else");
  await run.logged("cancelled", "question");
  await run.pushed();
  await run.expect(DONE);
});

Deno.test("Reasonix: a subagent still runs, and its end is no alert", async () => {
  await using run = await stage(reasonix);
  const prompt = run.agent.script(shell("touch marker"), { say: "Marker written." });
  const input = { action: "call", capability_id: "task:subagent", arguments: { prompt } };
  const delegate = { calls: [{ name: "use_capability", input }] };
  assert.equal((await run.agent.headless(run.agent.script(delegate, { ...finish, after: run.outwait }))).code, 0);
  assert.ok(existsSync(`${run.box.project}/marker`));
  await run.expect(DONE);
});

Deno.test("Reasonix: done waits for a subagent in the background", async () => {
  await using run = await stage(reasonix);
  const window = await run.agent.tui();
  let finishedAt = Infinity;
  const after = () => run.outwait().then(run.outwait).then(() => finishedAt = Date.now());
  const task = { prompt: run.agent.script({ say: "Job done.", after }), run_in_background: true };
  const input = { action: "call", capability_id: "task:subagent", arguments: task };
  await window.submit(run.agent.script({ calls: [{ name: "use_capability", input }] }, finish));
  assert.ok((await run.logged("sent", "done")).at > finishedAt);
});

Deno.test("Reasonix: an API error gives one failure", async () => {
  await using run = await stage(reasonix);
  await run.agent.headless(run.agent.script({ status: 400, message: "No such model" }));
  await run.expect(/^Reasonix · Error/);
});

Deno.test("Reasonix: exit is leaving on purpose, a closed terminal is not, and a kill in a turn is a death", async () => {
  await using run = await stage(reasonix);
  const ends = () => run.box.history().filter(({ type }) => type === "ended").map(({ reason }) => reason);
  const [left, closed, killed] = [
    await run.agent.tuiInShell(),
    await run.agent.tuiInShell(),
    await run.agent.tuiInShell(),
  ];
  await killed.submit(run.agent.script({ after: new Promise(() => {}) }));
  for (const window of [left, closed]) await window.submit(run.agent.script(finish));
  await run.expectNext(DONE, DONE);
  await closed.server.command("kill-pane", "-t", closed.id);
  // Sent in one piece, it leaves no typed text to count as a key.
  await left.press("exit", "Enter");
  await left.waitFor("The agent has gone");
  Deno.kill(await killed.agentPid(), "SIGKILL");
  await run.expectNext(/^Reasonix · Error/);
  assert.match(ends().join(), /^you left the session after [^,]*$/);
  await run.box.workersGone();
});
