// OpenCode, Kilo and pi. They are slow to start, so each is set up once, and one window serves most steps.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { findAgent } from "../../lib/agents/registry.ts";
import { sleep, until } from "../support/sandbox.ts";
import * as openCodeRig from "./rig/opencode.ts";
import * as piRig from "./rig/pi.ts";
import { stage } from "./rig/stage.ts";

const call = (name, input) => ({ calls: [{ name, input }] });
const options = ["Postgres", "SQLite"].map((label) => ({ label, description: label }));

const OPENCODE = {
  shell: openCodeRig.shell,
  dialog: "Allow once",
  exit: "/exit",
  ask: call("question", { questions: [{ question: "Which database?", header: "Store", options }] }),
  delegate: (prompt) => call("task", { description: "Look around", prompt, subagent_type: "general" }),
};
const AGENTS = [
  {
    ...OPENCODE,
    name: "OpenCode",
    rig: openCodeRig.opencode,
    agentHome: ".config/opencode",
    file: "plugins/beckon.js",
  },
  { ...OPENCODE, name: "Kilo", rig: openCodeRig.kilo, agentHome: ".config/kilo", file: "plugins/beckon.js" },
  {
    name: "pi",
    rig: piRig.pi,
    agentHome: ".pi/agent",
    file: "extensions/beckon.js",
    shell: piRig.shell,
    dialog: "Allow?",
    exit: "/quit",
    ask: call("question", { question: "Which database?", options }),
    delegate: (task) => call("subagent", { agent: "worker", task }),
  },
];

for (const { name, rig, agentHome, file, shell, dialog, exit, ask, delegate } of AGENTS) {
  Deno.test(`${name} on the installed copy`, async (t) => {
    await using run = await stage(rig);
    const { box, agent: { script, headless } } = run;
    const expected = [];
    /** Waits for the next alert, and asserts that the phone has had no other than those named so far. */
    async function alerted(pattern) {
      expected.push(RegExp(`^${name} · ${pattern}`, "s"));
      await run.pushed(expected.length);
      const got = (await run.pushes()).map(({ title, body }) => `${title}: ${body}`);
      assert.equal(got.length, expected.length, got.join("\n"));
      assert.match(got.at(-1), expected.at(-1));
    }
    const count = (type) => box.history().filter((entry) => entry.type === type).length;
    /** Does something, and waits for the history to gain an entry of this type. */
    async function causes(type, act) {
      const before = count(type);
      await act();
      await until(`an alert to be ${type}`, () => count(type) > before, 60_000);
    }
    const mainSession = () =>
      Object.values(JSON.parse(Deno.readTextFileSync(`${box.state}/state.json`)).sessions)
        .find(({ id }) => id === box.history()[0].session);
    const setDelay = (delay) => run.configure({ ntfy: { delay, burst: 0 } });
    // Each step builds on the one before, so the first failure ends the test.
    const step = async (what, body) => assert.ok(await t.step(what, body), what);
    setDelay(1);
    const window = await run.agent.tui();

    await step("an approval and a question left open alert once each, and so does the end", async () => {
      await window.submit(script(shell("true"), ask, { say: "The cache is in place." }));
      await window.waitFor(dialog);
      await alerted("Approval needed");
      await window.press("Enter");
      await run.cleared();
      await alerted("Reply needed.*Which database\\?");
      await window.press("Enter");
      await alerted("Task complete.*\\[project.*The cache is in place\\.");
    });

    await step("the session has the agent's own process and pane", async () => {
      const { pid, tty, env } = mainSession().origin.place;
      assert.equal(`${pid} ${tty} ${env.TMUX_PANE}`, await window.show("#{pane_pid} #{pane_tty} #{pane_id}"));
    });

    await step("a long command that is approved in time gives none", async () => {
      setDelay(3);
      await causes("raised", () => window.submit(script(shell("sleep 4"), { say: "It took a while." })));
      await window.choose("Enter", dialog);
      await alerted("Task complete.*It took a while");
      setDelay(1);
    });

    await step("a subagent's end is not the turn's", async () => {
      const last = { say: "The worker found it.", after: () => sleep(2000) };
      await window.submit(script(delegate(script({ say: "Found." })), last));
      await window.waitFor(last.say);
      await alerted("Task complete.*The worker found it");
    });

    if (name === "Kilo") {
      await step("an answer that ends on a suggestion is a finished turn", async () => {
        const actions = [{ label: "Review", description: "Review the change", prompt: "/review" }];
        await window.submit(script({ say: "It is written.", ...call("suggest", { suggest: "Review it?", actions }) }));
        await alerted("Task complete.*It is written");
      });
    }

    await step("an API error gives one failure", async () => {
      await window.submit(script({ status: 400, message: "No such model" }));
      await alerted("Error.*No such model");
    });

    await step("leaving ends what waits, and the worker goes", async () => {
      setDelay(60);
      await causes("raised", () => window.submit(script({ say: "Read at once." })));
      await causes("cancelled", () => window.submit(exit));
      await run.expect(...expected);
      setDelay(1);
    });

    // Another start of Kilo is slow, and would run the same code as OpenCode's.
    if (name !== "Kilo") {
      await step("the resume command reopens the session, and a death in its turn gives one failure", async () => {
        const [program, ...flags] = findAgent(rig.name).resume(mainSession().id);
        assert.equal(program, rig.name);
        const resumed = await run.agent.tuiInShell(...flags);
        await resumed.waitFor("Read at once.");
        const { at: earlier } = mainSession().turn;
        const killed = Promise.withResolvers();
        await resumed.submit(script({ say: "Too late.", after: killed.promise }));
        const pid = await until("the worker to see the process", () => {
          const { turn, marks } = mainSession();
          return turn.at > earlier && marks.process?.at >= turn.at && turn.pid;
        }, 60_000);
        Deno.kill(pid, "SIGKILL");
        killed.resolve();
        await alerted("Error");
      });
    }

    await step("a headless turn gives one alert", async () => {
      const { code, stdout, stderr } = await headless(script({ say: "Ran by a script." }));
      assert.equal(code, 0, stderr);
      assert.equal(stdout.trim(), "Ran by a script.");
      await alerted("Task complete.*Ran by a script");
      await run.expect(...expected);
    });

    await step("doctor finds no fault", async () => {
      const { code, stdout } = await box.beckon(["doctor"]);
      assert.equal(code, 0, stdout);
      assert.match(stdout, /Its hook last ran/);
    });

    await step("with Beckon's program deleted, a turn runs as before and nothing is printed", async () => {
      Deno.removeSync(`${box.home}/${agentHome}/beckon`, { recursive: true });
      const requests = run.agent.requests.filter(({ json }) => json?.tools).length;
      const { code, stdout, stderr } = await headless(script({ say: "Done." }));
      assert.deepEqual([code, stdout.trim()], [0, "Done."], stderr);
      assert.doesNotMatch(stderr, /beckon|ENOENT|error/i);
      assert.equal(run.agent.requests.filter(({ json }) => json?.tools).length, requests + 1);
    });

    await step("uninstall takes the plugin away", async () => {
      assert.ok(existsSync(`${box.home}/${agentHome}/${file}`));
      assert.equal((await box.beckon(["uninstall", rig.name, "--yes"])).code, 0);
      assert.ok(!existsSync(`${box.home}/${agentHome}/${file}`));
    });
  });
}
