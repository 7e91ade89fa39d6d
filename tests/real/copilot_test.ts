import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { sleep } from "../support/sandbox.ts";
import { copilot, shell } from "./rig/copilot.ts";
import { stage } from "./rig/stage.ts";
import { commonSteps, DONE, FINISH } from "./rig/terminal_agent.ts";

const requestedSchema = { properties: { database: { type: "string", enum: ["Postgres", "SQLite"] } } };

Deno.test("Copilot CLI, in a project that has Beckon's entries for Claude Code", async (t) => {
  await using run = await stage(copilot);
  const { box, agent: { script, requests } } = run;
  // Copilot CLI looks for a project's settings at the top of its repository.
  await box.run(["git", "init"]);
  // A hook of the user's own in that file shows that Copilot CLI reads it.
  const theirs = [{ hooks: [{ type: "command", command: "touch ~/ran-these-hooks" }] }];
  box.write("project/.claude/settings.json", { hooks: { PermissionRequest: theirs } });
  const installed = await box.run([
    `${box.home}/.local/bin/beckon`,
    "install",
    "claude",
    "--scope",
    "project",
    "--yes",
  ]);
  assert.equal(installed.code, 0, installed.stdout + installed.stderr);
  const steps = commonSteps(t, run, "copilot", {
    shell,
    question: { calls: [{ name: "ask_user", input: { message: "Which database?", requestedSchema } }] },
    dialog: "Do you want to",
    interrupts: "C-c",
    allowAll: ["--allow-all-tools"],
    quit: "/exit",
    otherHomes: [".claude"],
  });
  await steps.headlessSteps("No such model");
  const window = await run.agent.tui();

  await t.step("it runs those entries and `ls`, and the turn gives one alert under its own name", async () => {
    box.write("project/listed-file", "");
    await window.submit(script(shell("ls"), FINISH));
    await steps.pushed(DONE);
    assert.match(JSON.stringify(requests.at(-1).json.messages.at(-1)), /listed-file/);
    assert.ok(existsSync(`${box.home}/ran-these-hooks`));
  });

  await steps.windowSteps(window);

  await t.step("a background subagent's approval alerts, and only the last end of a turn does", async () => {
    const prompt = script({ ...shell("touch child", "Write the child's marker"), after: () => sleep(1000) }, {
      say: "Written.",
    });
    const input = {
      name: "marker",
      description: "Side job",
      prompt,
      agent_type: "general-purpose",
      mode: "background",
    };
    const before = (await run.pushes()).length;
    await window.press("C-u");
    await window.submit(script({ calls: [{ name: "task", input }] }, { say: "Delegated." }, FINISH));
    await run.pushed(before + 1);
    await window.choose("Enter", "Do you want to");
    await run.expectNext(/Approval needed.*subagent.*Write the child's marker/s, DONE);
  });

  await t.step("a plan to review, which fires no hook, gives one alert", async () => {
    await window.press("BTab");
    await window.submit(script({ calls: [{ name: "exit_plan_mode", input: { summary: "Add a cache" } }] }));
    await steps.pushed(/Approval needed.*plan/is);
    await window.choose("Escape", "Accept plan");
    await steps.nothingElse();
  });

  await steps.closingSteps(window);
});
