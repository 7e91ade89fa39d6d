// Which of Claude Code's turns call for a person, on the real Claude Code. It is one set-up, in steps.
import assert from "node:assert/strict";
import { sleep, until } from "../support/sandbox.ts";
import { claude, shell } from "./rig/claude.ts";
import { stage } from "./rig/stage.ts";

const DIALOG = "Do you want to proceed?";
const done = (words) => RegExp(`Task complete.*${words}`);
const call = (name, input) => ({ calls: [{ name, input }] });
/** Longer than the alerts' delay. */
const slowly = () => sleep(2500);

Deno.test("Claude Code: only a turn that a person waits for is announced", async (t) => {
  const before = (box) =>
    box.write(".claude/settings.json", { permissions: { allow: ["Bash(claude:*)", "Workflow"] } });
  await using run = await stage(claude, { before });
  const { agent, box } = run;
  box.env.CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS = "1";
  const entries = (type) => box.history().filter((entry) => entry.type === type);

  // A schedule ticks once a minute at most, so the other steps run meanwhile.
  const looping = await agent.tui();
  await t.step("the turn that sets a schedule up is announced", async () => {
    const schedule = call("CronCreate", { cron: "* * * * *", prompt: agent.script({ say: "A quiet tick." }) });
    await looping.submit(
      agent.script(call("ToolSearch", { query: "select:CronCreate" }), schedule, { say: "Scheduled." }),
    );
    await run.expectNext(done("Scheduled"));
  });
  const scheduled = entries("raised")[0];

  const window = await agent.tuiInShell("--teammate-mode", "tmux");
  await t.step("a run that the agent starts is silent, and the same run from a shell is not", async () => {
    const inner = shell(`claude -p '${agent.script({ say: "Inner." })}'`);
    await window.submit(agent.script(inner, { say: "Outer.", after: slowly }));
    await run.expectNext(done("Outer"));
    assert.match(entries("skipped").at(-1).reason, /another session started/);
    await agent.headless(agent.script({ say: "Alone." }));
    await run.expectNext(done("Alone"));
  });

  await t.step("a detached run that a hook starts after the turn is silent", async () => {
    const command = `setsid -f claude -p '${agent.script({ say: "Hidden." })}' </dev/null >/dev/null 2>&1`;
    const settings = JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } });
    await agent.headless(agent.script({ say: "Hooked." }), "--settings", settings);
    await run.wait("the hidden run", () => entries("raised").some(({ summary }) => summary === "Hidden."));
    await run.expectNext(done("Hooked"));
  });

  await t.step("a background workflow gives one done, at its end", async () => {
    const job = agent.script({ say: "Job done.", after: slowly });
    const script = `export const meta = { name: "job", description: "A job" };\nreturn await agent("${job}");`;
    // The workflow's own prompt comes back in its result, so its last step is the one that answers the notification.
    await window.submit(agent.script(call("Workflow", { script }), { say: "Started." }, { say: "Workflow over." }));
    await window.waitFor("Started.");
    await run.expectNext(done("Workflow over"));
    assert.ok(!entries("raised").some(({ summary }) => summary === "Started."));
  });

  const teamwork = async (lead) => {
    const prompt = agent.script({ ...shell("touch marker"), after: slowly }, { say: "Mate finished." });
    const spawn = call("Agent", { description: "Side job", prompt, name: "mate", subagent_type: "general-purpose" });
    await lead.submit(agent.script(spawn, { say: "Delegated." }, { say: "Team finished.", after: slowly }));
    await lead.waitFor(DIALOG);
    const shownAt = Date.now();
    await run.wait(
      "the approval",
      async () => /Approval needed.*mate/.test((await run.pushes()).map(Object.values).at(-1).join()),
    );
    assert.ok(entries("raised").at(-1).at < shownAt + 3000, "the alert is not the reminder's, six seconds later");
    await lead.choose("Enter", DIALOG);
    await run.expectNext(/Approval needed.*mate/, done("Team finished"));
  };
  await t.step("a team in tmux panes gives its teammate's approval, and the lead's last end", () => teamwork(window));
  await t.step("so does a team in one process", async () => teamwork(await agent.tui("--teammate-mode", "in-process")));

  await t.step("an interrupt is no death, but a kill at an approval is one, and ends the request", async () => {
    const doomed = await agent.tuiInShell();
    await doomed.submit(agent.script({ after: new Promise(() => {}) }));
    await doomed.choose("Escape", "esc to interrupt");
    await doomed.press("C-u");
    await doomed.submit(agent.script(shell("touch other", "Write the other")));
    await run.expectNext(/Approval needed.*Write the other/);
    Deno.kill(await doomed.agentPid(), "SIGKILL");
    await run.expectNext(/Error/);
    assert.match(entries("ended").findLast(({ kind }) => kind === "approval").reason, /session ended/);
  });

  await t.step("a tick of the schedule was silent, and left the earlier alert standing", async () => {
    await until("a tick", async () => (await looping.screen()).includes("A quiet tick."), 120_000);
    await run.outwait();
    await run.expectNext();
    const own = box.history().filter(({ session }) => session === scheduled.session);
    assert.deepEqual(own.map(({ type }) => type), ["raised", "sent"]);
    await box.workersGone();
  });
});
