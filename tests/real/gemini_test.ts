import assert from "node:assert/strict";
import { windowReader } from "../../lib/agents/gemini/window.ts";
import { gemini, shell } from "./rig/gemini.ts";
import { stage } from "./rig/stage.ts";
import { commonSteps, DONE, FINISH } from "./rig/terminal_agent.ts";

const options = ["Postgres", "SQLite"].map((label) => ({ label, description: label }));
const questions = [{ header: "Store", question: "Which database?", type: "choice", options }];

function dailyLimit() {
  const violations = [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }];
  const details = [{ "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations }];
  return Response.json({ error: { code: 429, message: "Quota exceeded", details } }, { status: 429 });
}

Deno.test("Gemini CLI", async (t) => {
  await using run = await stage(gemini);
  const { script } = run.agent;
  const steps = commonSteps(t, run, "gemini", {
    shell,
    question: { calls: [{ name: "ask_user", input: { questions } }] },
    dialog: "Allow once",
    interrupts: "Escape",
    allowAll: ["--yolo"],
    quit: "/quit",
    // Outside tmux, this is the sign of the approval.
    whileCommandRuns: async (pid) => assert.equal((await windowReader.commands(pid)).filter(Boolean).length, 1),
  });
  await steps.headlessSteps("");
  const window = await run.agent.tui();
  await steps.windowSteps(window);

  await t.step("a subagent's approval names it, and its usage limit's dialog gives one alert", async () => {
    const complete = { calls: [{ name: "complete_task", input: { result: { response: "Written." } } }] };
    const input = {
      agent_name: "generalist",
      prompt: script(shell("touch child", "Write the child's marker"), complete),
    };
    await window.press("C-u");
    await window.submit(script({ calls: [{ name: "invoke_agent", input }] }, { respond: dailyLimit }, FINISH));
    await steps.pushed(/Approval needed.*generalist.*Write the child's marker/s);
    await window.choose("Enter", "Allow once");
    await steps.pushed(/Reply needed.*Usage limit reached/s);
    await window.choose("Enter", "Keep trying");
    await steps.pushed(DONE);
  });

  await steps.closingSteps(window);
});
