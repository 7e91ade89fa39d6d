import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { sleep, until } from "../support/sandbox.ts";
import { claude, shell } from "./rig/claude.ts";
import { stage } from "./rig/stage.ts";

const DONE = /^Claude Code · Task complete.*\[project.*\] The cache is in place\./;
const APPROVAL = /^Claude Code · Approval needed.*\[project.*\].* Write the marker/;
const DIALOG = "Do you want to proceed?";
const finish = { say: "The cache is in place." };
const needsApproval = shell("touch marker", "Write the marker");
/** Longer than the alerts' delay. */
const slowly = () => sleep(3000);

Deno.test("Claude Code: a finished -p turn gives one alert, on the phone and the desktop", async () => {
  await using run = await stage(claude, { banners: true });
  assert.equal((await run.agent.headless(run.agent.script(shell("echo hello"), finish))).code, 0);
  await run.expect(DONE);
});

Deno.test("Claude Code: an approval left open gives one alert, its reminder none", async () => {
  await using run = await stage(claude, { banners: true });
  const window = await run.agent.tui();
  await window.submit(run.agent.script(needsApproval, finish));
  await run.pushed();
  // The Notification hook repeats the request after six seconds.
  await sleep(6000);
  await run.outwait();
  await window.press("Enter");
  await run.cleared();
  await run.pushed(2);
  await run.expect(APPROVAL, DONE);
});

Deno.test("Claude Code: an approval answered in time gives none", async () => {
  await using run = await stage(claude, { banners: true, delay: 4 });
  const window = await run.agent.tui();
  await window.submit(run.agent.script(needsApproval, { ...finish, after: run.outwait }));
  await window.waitFor(DIALOG);
  await run.logged("raised", "approval");
  await window.choose("Enter", DIALOG);
  await run.logged("cancelled", "approval");
  await run.pushed();
  await run.expect(DONE);
});

Deno.test("Claude Code: a long approved command pages nobody", async () => {
  await using run = await stage(claude, { delay: 4 });
  const window = await run.agent.tui();
  await window.submit(run.agent.script(shell("touch started; sleep 100; touch finished")));
  await window.choose("Enter", DIALOG);
  await until("the command to start", () => existsSync(`${run.box.project}/started`));
  await run.logged("cancelled", "approval");
  await run.expect();
  assert.ok(!existsSync(`${run.box.project}/finished`));
  await window.press("Escape");
  await window.waitFor("Interrupted");
});

Deno.test("Claude Code: a question gives one alert, in the question's words", async () => {
  await using run = await stage(claude);
  const window = await run.agent.tui();
  const options = ["Postgres", "SQLite"].map((label) => ({ label, description: label }));
  const questions = [{ header: "Store", question: "Which database?", multiSelect: false, options }];
  await window.submit(run.agent.script({ calls: [{ name: "AskUserQuestion", input: { questions } }] }));
  await run.pushed();
  await run.expect(/^Claude Code · Reply needed.*Which database\?/);
});

Deno.test("Claude Code: an API error in -p gives one failure, with the time", async () => {
  await using run = await stage(claude);
  const { code } = await run.agent.headless(run.agent.script({ status: 429, message: "Limit hit, resets 16:20" }));
  assert.equal(code, 1);
  await run.pushed();
  await run.expect(/^Claude Code · Error.*16:20/);
});

Deno.test("Claude Code: an approval that -p refuses by itself is silent", async () => {
  await using run = await stage(claude);
  await run.agent.headless(run.agent.script(needsApproval, { ...finish, after: slowly }));
  await run.expect(DONE);
});

Deno.test("Claude Code: a Stop that another hook blocks gives one alert, after the last", async () => {
  const command = "test -e ~/blocked || { touch ~/blocked; echo Keep going >&2; exit 2; }";
  const hooks = { Stop: [{ hooks: [{ type: "command", command }] }] };
  await using run = await stage(claude, { before: (box) => box.write(".claude/settings.json", { hooks }) });
  const { stdout } = await run.agent.headless(run.agent.script({ say: "Too early." }, { ...finish, after: slowly }));
  assert.equal(stdout.trim(), finish.say);
  await run.expect(DONE);
});

Deno.test("Claude Code: a subagent's approval alerts, and only the last Stop does", async () => {
  await using run = await stage(claude);
  const window = await run.agent.tui();
  const prompt = run.agent.script({ ...needsApproval, after: slowly }, { say: "Marker written." });
  const input = { description: "Side job", prompt, subagent_type: "general-purpose" };
  await window.submit(run.agent.script({ calls: [{ name: "Agent", input }] }, { say: "Delegated." }, finish));
  await run.pushed();
  await window.choose("Enter", DIALOG);
  await window.waitFor(finish.say);
  await run.expect(/Approval needed.*general-purpose.*Write the marker/, DONE);
});
