// What Codex's hooks do not say, on the real Codex. Each test is one set-up, in steps.
import assert from "node:assert/strict";
import { linesOf } from "../../lib/base/lines.ts";
import { ROOT, sleep } from "../support/sandbox.ts";
import { codex, shell } from "./rig/codex.ts";
import { stage } from "./rig/stage.ts";

const DIALOG = "Yes, proceed";
const never = { after: new Promise(() => {}) };
/** No model answers at once. Twin windows are told apart by what their titles were before. */
const thinking = (step) => ({ ...step, after: () => sleep(1500) });
const done = (words) => RegExp(`Task complete.*${words}`);
const approval = (words) => RegExp(`Approval needed.*${words}`);

function usageLimit() {
  const resets_at = Math.floor(Date.now() / 1000) + 5400;
  const headers = {
    "x-codex-primary-used-percent": "100",
    "x-codex-primary-window-minutes": "300",
    "x-codex-primary-reset-at": String(resets_at),
  };
  return Response.json({ error: { type: "usage_limit_reached", plan_type: "plus", resets_at } }, {
    status: 429,
    headers,
  });
}

/** Waits for the alert with these words to be raised, and returns a function that waits for the reason of its end. */
async function raised(run, words) {
  const find = (test) => run.wait(`the start or the end of "${words}"`, () => run.box.history().find(test));
  const { id, session } = await find(({ type, summary }) => type === "raised" && summary?.includes(words));
  const hasEnded = (entry) => entry.type === "ended" && entry.id === id;
  return { session, end: async () => (await find(hasEnded)).reason, isOpen: () => !run.box.history().some(hasEnded) };
}

Deno.test("Codex on the shared server: each of three windows affects only its own session", async (t) => {
  await using run = await stage(codex, { delay: 5 });
  const { agent, box } = run;
  const first = await agent.sharedTui();
  const [twin, far] = await Promise.all([agent.sharedTui(), agent.sharedTui({ folder: `${box.home}/elsewhere` })]);

  await t.step("an approved long command pages nobody, and the approvals left open do", async () => {
    await twin.submit(agent.script(thinking(shell("true", "May the twin?")), { respond: usageLimit }));
    await raised(run, "May the twin?");
    await far.submit(agent.script(shell("true", "May the far one?"), { say: "Far is done." }));
    await first.submit(agent.script(thinking(shell("sleep 100", "May the first?")), never));
    const request = await raised(run, "May the first?");
    await sleep(2200);
    await first.choose("y", DIALOG);
    assert.match(await request.end(), /you decided|pressed a key/);
    await run.expectNext(approval("May the twin"), approval("May the far one"));
    await first.press("Escape");
  });

  await t.step("a usage limit alerts with its time, and typing stops only that window's alert", async () => {
    await Promise.all([twin.choose("y", DIALOG), far.choose("y", DIALOG)]);
    const farDone = await raised(run, "Far is done.");
    await first.submit(agent.script(shell("true", "May the first again?"), { say: "First is done." }));
    await run.wait("a key to count", () => far.type("h").then(() => sleep(400)).then(() => !farDone.isOpen()));
    assert.match(await farDone.end(), /pressed a key/);
    await run.expectNext(/Error.*limit.*\d:\d\d/i, approval("May the first again"));
  });

  await t.step("/exit ends its own done, and a closed window does not", async () => {
    await far.press("C-u");
    await far.submit(agent.script({ say: "Far is done again." }));
    await twin.submit(agent.script({ say: "Twin is done." }));
    await first.choose("y", DIALOG);
    const [farDone, twinDone] = [await raised(run, "Far is done again."), await raised(run, "Twin is done.")];
    await far.server.command("kill-pane", "-t", far.id);
    await twin.submit("/exit");
    await twin.waitFor("The agent has gone");
    assert.match(await twinDone.end(), /you left|pressed a key/);
    await run.expectNext(done("Far is done again"), done("First is done"));
    assert.ok(farDone.isOpen());
  });

  await t.step("a window that ends with no key counts as leaving, and its own variables apply", async () => {
    run.configure({ ntfy: { delay: 30 }, terminal: { delay: 1, protocol: "osc9" } });
    const window = await agent.sharedTui({ folder: `${box.home}/elsewhere`, variables: ["BECKON_DRY_RUN=1"] });
    await window.submit(agent.script({ say: "On trial.", after: () => sleep(500) }));
    const trial = await raised(run, "On trial.");
    await run.wait(
      "a dry run",
      () => box.history().some((it) => it.session === trial.session && /dry/.test(it.reason)),
    );
    Deno.kill(await window.agentPid(), "SIGTERM");
    assert.match(await trial.end(), /you left/);
    run.configure({ ntfy: { delay: 1 }, terminal: { enabled: false } });
  });

  await t.step("an app's hidden thread is silent, and exec --ephemeral is not", async () => {
    const server = box.spawn([agent.program, "app-server"], { stderr: "null" });
    const say = (id, method, params) => server.write(JSON.stringify({ id, method, params }) + "\n");
    const input = [{ type: "text", text: agent.script({ say: '{"suggestions":[]}' }) }];
    const hooks = [];
    await say(1, "initialize", { clientInfo: { name: "beckon-test", version: "1" } });
    for await (const line of linesOf(server.child.stdout)) {
      const { id, result, method, params } = JSON.parse(line);
      if (id === 1) await say(2, "thread/start", { cwd: box.project, ephemeral: true });
      if (id === 2) await say(3, "turn/start", { threadId: result.thread.id, input });
      if (method === "hook/completed") hooks.push(params.run.eventName);
      if (method === "turn/completed") break;
    }
    server.child.kill();
    await server.child.status;
    assert.ok(hooks.includes("stop"), `Only these hooks ran: ${hooks}`);
    await agent.headless(agent.script({ say: '{"answer":"Ephemeral"}' }), "--ephemeral");
    await run.expectNext(done(""));
  });

  await t.step("the server's death ends its request, gives one failure, and leaves no worker", async () => {
    await first.submit(agent.script(shell("true", "May the last?")));
    const request = await raised(run, "May the last?");
    await run.expectNext(approval("May the last"));
    Deno.kill(JSON.parse(Deno.readTextFileSync(`${box.home}/.codex/app-server-daemon/daemon.pid`)).pid, "SIGKILL");
    assert.match(await request.end(), /session ended|you decided/);
    await run.expectNext(/Error/);
    await box.workersGone();
  });

  await t.step("a thread from a window's own process, resumed on the server, is not left when that stops", async () => {
    await first.server.command("kill-pane", "-t", first.id);
    const own = await agent.tuiInShell();
    await own.submit(agent.script({ say: "Made alone." }));
    const { session } = await raised(run, "Made alone.");
    await run.expectNext(done("Made alone"));
    await own.submit("/exit");
    await own.waitFor("The agent has gone");
    const resumed = await agent.sharedTui({ args: ["resume", session] });
    await resumed.submit(agent.script({ say: "Resumed." }));
    const alert = await raised(run, "Resumed.");
    await run.expectNext(done("Resumed"));
    await box.run([agent.program, "app-server", "daemon", "stop"]);
    const { waiting } = JSON.parse((await box.beckon(["status", "--json"])).stdout);
    assert.ok(alert.isOpen() && waiting.some((it) => it.session === session));
  });
});

Deno.test("Codex in its own process: turns that fire no hook", async (t) => {
  const args = JSON.stringify(["run", "--no-config", `${ROOT}tests/recorder/mcp_server.ts`]);
  const config = `mcp_servers.demo = { command = "${Deno.execPath()}", args = ${args} }`;
  await using run = await stage(codex, { config, delay: 0.5 });
  const { agent, box } = run;
  const window = await agent.tuiInShell();

  await t.step("a 429 and a dropped stream each give one failure", async () => {
    await window.submit(agent.script({ status: 429, message: "Slow down" }));
    await run.expectNext(/Error.*429/);
    const respond = () => new Response("data: {}\n\n", { headers: { "content-type": "text/event-stream" } });
    await window.submit(agent.script({ respond }));
    await run.expectNext(/Error.*stream disconnected/);
  });

  await t.step("the end of /review gives done, with its verdict", async () => {
    const verdict = { findings: [], overall_correctness: "patch is correct", overall_explanation: "It looks right." };
    await window.submit(
      `/review ${agent.script({ say: JSON.stringify({ ...verdict, overall_confidence_score: 1 }) })}`,
    );
    await run.expectNext(done("It looks right"));
  });

  await t.step("an MCP server's own prompt is a question, which its answer ends", async () => {
    const form = { calls: [{ name: "exec", input: "text(await tools.mcp__demo__ask({}))" }] };
    const isAnswered = () => box.history().some(({ type, kind }) => type === "ended" && kind === "question");
    await window.submit(agent.script(form, { say: "Formed.", after: () => run.wait("the answer", isAnswered) }));
    await run.expectNext(/Reply needed/);
    await window.choose("Enter", "Shall I go on?");
    await run.expectNext(done("Formed"));
  });

  await t.step("a skipped async question ends, and no longer stands for its turn's end", async () => {
    const ask = { calls: [{ name: "request_user_input_async", input: { questions: [{ title: "Retry later?" }] } }] };
    const skipped = Promise.withResolvers();
    await window.submit(agent.script(ask, { say: "Went on.", after: skipped.promise }));
    const question = await raised(run, "Retry later?");
    await run.expectNext(/Reply needed.*Retry later/);
    await sleep(1000);
    await window.press("S-Left");
    await window.waitFor("Retry later?");
    await window.press("C-]");
    await question.end().finally(skipped.resolve);
    await run.expectNext(done("Went on"));
  });

  await t.step("killed at an approval, it gives one failure, and the request ends", async () => {
    await window.submit(agent.script(shell("true", "May I?")));
    const request = await raised(run, "May I?");
    await run.expectNext(approval("May I"));
    Deno.kill(await window.agentPid(), "SIGKILL");
    assert.match(await request.end(), /session ended/);
    await run.expectNext(/Error/);
    await box.workersGone();
  });

  await t.step("an answer in /side is silent, and the main turn's is not", async () => {
    const window = await agent.tui();
    const main = { say: "Main is done.", after: () => window.waitFor("An aside").then(() => sleep(1200)) };
    await window.submit(agent.script(main));
    await window.waitFor("esc to interrupt");
    await window.submit(`/side ${agent.script({ say: "An aside." })}`);
    await run.expectNext(done("Main is done"));
  });

  await t.step("a window that is closed in mid-turn is no failure, and leaves no worker", async () => {
    const window = await agent.tuiInShell();
    await window.submit(agent.script(never));
    await run.wait("the watch", async () => (await box.workers()).length);
    await sleep(1500);
    await window.server.command("kill-pane", "-t", window.id);
    await box.workersGone();
    await run.expectNext();
  });
});

Deno.test("Codex: a script's loop gives its first failure at once, and then one count", async () => {
  await using run = await stage(codex);
  const steps = [{ say: "One." }, { status: 400, message: "No such model" }, { say: "Two." }, { status: 400 }];
  const prompts = [...steps, { say: "Three." }].map((step) => run.agent.script(step));
  const exec = "timeout 60 codex exec --skip-git-repo-check --dangerously-bypass-hook-trust";
  await run.box.run(["bash", "-c", `for prompt; do ${exec} "$prompt" </dev/null; done`, "loop", ...prompts]);
  await run.expectNext(/Error.*No such model/, done("5 runs finished, 2 failed"));
  const { waiting } = JSON.parse((await run.box.beckon(["status", "--json"])).stdout);
  assert.deepEqual(waiting, []);
});
