import assert from "node:assert/strict";
import { dsh, shell } from "./rig/dsh.ts";
import { stage } from "./rig/stage.ts";

const DONE = /^dsh · Task complete.*\[project.*\] The cache is in place\./;
const finish = { say: "The cache is in place." };

Deno.test("dsh: headless runs", async (t) => {
  await using run = await stage(dsh);
  async function turn(...steps) {
    const { code, stderr } = await run.agent.headless(run.agent.script(...steps, finish));
    assert.equal(code, 0, stderr);
  }

  await t.step("a finished turn gives one alert", async () => {
    await turn(shell("echo hello"));
    await run.pushed();
    await run.expect(DONE);
  });

  await t.step('"headless": "off" silences it', async () => {
    run.configure({}, { headless: "off" });
    await turn();
    assert.match((await run.logged("skipped", "done")).reason, /"headless" is "off"/);
    await run.expect(DONE);
  });

  // An uninstall can take the file away after dsh has read the entry.
  await t.step("dsh starts when its entry is there and the plugin's file is not", async () => {
    Deno.removeSync(`${run.box.home}/.dsh/beckon-plugin.mjs`);
    await turn();
  });
});

Deno.test("dsh: an approval and a question left open give one alert each, and the turn's end a third", async () => {
  await using run = await stage(dsh);
  const web = await run.agent.web();
  const questions = [{
    id: "store",
    question: "Which database?",
    options: [{ label: "Postgres" }, { label: "SQLite" }],
  }];
  const ask = { calls: [{ name: "ask_user_question", input: { questions } }] };
  await web.submit(run.agent.script(shell("true", "It lies outside the project"), ask, finish));
  const allow = await web.approval();
  await run.pushed(1);
  await allow();
  await run.cleared();
  const answer = await web.question();
  await run.pushed(2);
  await answer();
  assert.equal(await web.ended(), "completed");
  await run.pushed(3);
  await run.expect(/^dsh · Approval needed/, /^dsh · Reply needed.*Which database\?/, DONE);
  assert.match((await run.pushes())[2].body, /Scripted title/);
  assert.doesNotMatch(JSON.stringify(await run.pushes()), /Play scene/);
});

Deno.test("dsh: a slow command approved in time gives none", async () => {
  await using run = await stage(dsh, { delay: 4 });
  const web = await run.agent.web();
  await web.submit(run.agent.script(shell("sleep 6", "It lies outside the project"), finish));
  const allow = await web.approval();
  await run.logged("raised", "approval");
  await allow();
  await run.logged("cancelled", "approval");
  await run.pushed();
  await run.expect(DONE);
});

Deno.test("dsh: an API error gives one failure, and a request ends with a killed server", async () => {
  await using run = await stage(dsh);
  const web = await run.agent.web();
  await web.submit(run.agent.script({ status: 400, message: "No such model" }));
  assert.equal(await web.ended(), "error");
  await run.pushed();
  run.configure({ ntfy: { delay: 60 } });
  await web.submit(run.agent.script(shell("true", "It lies outside the project")));
  await run.logged("raised", "approval");
  // The worker trusts a process only once that has outlived its hook.
  await run.outwait();
  web.kill();
  await run.logged("cancelled", "approval");
  await run.expect(/^dsh · Error.*No such model/);
});
