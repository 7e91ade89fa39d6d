import { qwen, shell } from "./rig/qwen.ts";
import { stage } from "./rig/stage.ts";
import { commonSteps, DONE, FINISH } from "./rig/terminal_agent.ts";

const options = ["Postgres", "SQLite"].map((label) => ({ label, description: label }));
const questions = [{ header: "Store", question: "Which database?", multiSelect: false, options }];

Deno.test("Qwen Code", async (t) => {
  await using run = await stage(qwen);
  const steps = commonSteps(t, run, "qwen", {
    shell,
    question: { calls: [{ name: "ask_user_question", input: { questions } }] },
    dialog: "allow once",
    interrupts: "Escape",
    allowAll: ["--yolo"],
    quit: "/quit",
  });
  await steps.headlessSteps("No such model");
  const window = await run.agent.tui();
  await steps.windowSteps(window);

  await t.step("a plan to review gives one alert, with the name that the session was given", async () => {
    await window.press("C-u");
    await window.submit("/rename Cache work");
    await window.waitFor(/renamed/i);
    await window.submit("/plan");
    await window.waitFor(/plan mode/i);
    await window.submit(
      run.agent.script({ calls: [{ name: "exit_plan_mode", input: { plan: "Add a cache" } }] }, FINISH),
    );
    await steps.pushed(/Approval needed(?=.*plan).*Cache work/is);
    await window.choose("Enter", "keep planning");
    await steps.pushed(DONE);
  });

  await steps.closingSteps(window);
});
