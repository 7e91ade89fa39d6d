import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { sleep } from "../support/sandbox.ts";
import { codex, shell } from "./rig/codex.ts";
import { stage } from "./rig/stage.ts";

const DONE = /^Codex · Task complete.*\[project.*\] The cache is in place\./;
const APPROVAL = /^Codex · Approval needed.*\[project.*\].* May I write the marker\?/;
const DIALOG = "Yes, proceed";
const finish = { say: "The cache is in place." };
const needsApproval = shell("touch marker", "May I write the marker?");
/** Longer than the alerts' delay. */
const slowly = () => sleep(3000);

Deno.test("Codex: a finished exec turn gives one alert, on the phone and the desktop", async () => {
  await using run = await stage(codex, { banners: true });
  assert.equal((await run.agent.headless(run.agent.script(shell("echo hello"), finish))).code, 0);
  await run.expect(DONE);
});

Deno.test("Codex: an approval left open gives one alert, which is taken back once it is answered", async () => {
  await using run = await stage(codex, { banners: true });
  const window = await run.agent.tui();
  await window.submit(run.agent.script(needsApproval, finish));
  await run.pushed();
  await run.box.settled();
  await window.press("y");
  await run.cleared();
  await run.pushed(2);
  await run.expect(APPROVAL, DONE);
});

Deno.test("Codex: an approval answered in time gives none", async () => {
  await using run = await stage(codex, { banners: true, delay: 4 });
  const window = await run.agent.tui();
  await window.submit(run.agent.script(needsApproval, { ...finish, after: run.outwait }));
  await window.choose("y", DIALOG);
  await run.logged("cancelled", "approval");
  await run.pushed();
  await run.expect(DONE);
});

Deno.test("Codex: a denied approval gives none", async () => {
  await using run = await stage(codex, { delay: 4 });
  const window = await run.agent.tui();
  await window.submit(run.agent.script(needsApproval));
  await window.choose("Escape", DIALOG);
  await run.logged("cancelled", "approval");
  await run.expect();
});

Deno.test("Codex: approvals that the automatic reviewer settles are silent", async () => {
  await using run = await stage(codex, { config: 'approvals_reviewer = "auto_review"' });
  const window = await run.agent.tui();
  await window.submit(run.agent.script(needsApproval, finish));
  await window.waitFor(finish.say);
  assert.ok(existsSync(`${run.box.project}/marker`));
  await run.pushed();
  await run.expect(DONE);
});

Deno.test("Codex: an approval that exec refuses by itself is silent", async () => {
  await using run = await stage(codex);
  await run.agent.headless(run.agent.script(needsApproval, { ...finish, after: slowly }));
  await run.expect(DONE);
});

Deno.test("Codex: a failed exec gives one failure", async () => {
  await using run = await stage(codex);
  assert.equal((await run.agent.headless(run.agent.script({ status: 400, message: "No such model" }))).code, 1);
  await run.expect(/^Codex · Error.*No such model/);
});

Deno.test("Codex: /goal gives one alert, after its last turn", async () => {
  await using run = await stage(codex);
  const window = await run.agent.tui();
  const achieve = { calls: [{ name: "exec", input: 'text(await tools.goals__update_goal({ status: "complete" }))' }] };
  const turns = [{ say: "First step." }, { say: "Second step.", after: slowly }, { ...achieve, after: slowly }, finish];
  await window.submit(`/goal ${run.agent.script(...turns)}`);
  await window.waitFor("Goal achieved");
  await run.expect(DONE);
});

Deno.test("Codex: a Stop that another hook blocks gives one alert, after the last", async () => {
  const command = "test -e ~/blocked || { touch ~/blocked; echo Keep going >&2; exit 2; }";
  const hooks = { Stop: [{ hooks: [{ type: "command", command }] }] };
  await using run = await stage(codex, { before: (box) => box.write(".codex/hooks.json", { hooks }) });
  const { stdout } = await run.agent.headless(run.agent.script({ say: "Too early." }, { ...finish, after: slowly }));
  assert.equal(stdout.trim(), finish.say);
  await run.expect(DONE);
});

Deno.test("Codex: a subagent's approval alerts, and the turn is done only after the subagent", async () => {
  await using run = await stage(codex);
  const window = await run.agent.tui();
  const message = run.agent.script({ ...needsApproval, after: slowly }, { say: "Marker written." });
  const input = { task_name: "helper", message, fork_turns: "none" };
  await window.submit(
    run.agent.script({ calls: [{ name: "spawn_agent", namespace: "collaboration", input }] }, finish),
  );
  await window.waitFor(DIALOG);
  await run.pushed();
  await run.outwait();
  assert.equal((await run.pushes()).length, 1);
  await window.choose("y", DIALOG);
  await run.pushed(2);
  await run.expect(/Approval needed.*\(\w+\).*May I write the marker/, DONE);
});

Deno.test("Codex: in Plan mode a question alerts, and so does the proposed plan", async () => {
  await using run = await stage(codex);
  const window = await run.agent.tui();
  const options = ["Postgres", "SQLite"].map((label) => ({ label, description: label }));
  const questions = [{ id: "store", header: "Store", question: "Which database?", options }];
  const plan = { say: "<proposed_plan>\n# Add a cache\n\n1. Write it\n</proposed_plan>" };
  // A mode that is chosen while the window still starts up is lost.
  await window.waitFor(/GPT-.* · ~\/project/);
  await window.submit("/plan");
  await window.waitFor("Model changed");
  await window.submit(run.agent.script({ calls: [{ name: "request_user_input", input: { questions } }] }, plan));
  await run.pushed();
  await window.press("Enter");
  await window.waitFor("Implement this plan?");
  await run.expect(/Reply needed.*Which database\?/, /Approval needed/);
});

Deno.test("Codex: a thread that exec began and the TUI resumed alerts for its approval", async () => {
  await using run = await stage(codex);
  await run.agent.headless(run.agent.script(finish));
  await run.pushed();
  const window = await run.agent.tui("resume", run.box.history()[0].session, "-a", "on-request");
  await window.submit(run.agent.script(needsApproval));
  await run.pushed(2);
  await run.expect(DONE, APPROVAL);
});

Deno.test("Codex: a slow Stop hook that then blocks gives one done", async () => {
  const command = "test -e ~/blocked || { sleep 4; touch ~/blocked; echo Go on >&2; exit 2; }";
  const hooks = { Stop: [{ hooks: [{ type: "command", command }] }] };
  await using run = await stage(codex, { before: (box) => box.write(".codex/hooks.json", { hooks }) });
  await run.agent.headless(run.agent.script({ say: "Too early." }, finish));
  await run.expect(DONE);
});
