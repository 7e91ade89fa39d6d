// The steps that Gemini CLI, Copilot CLI and Qwen Code are all taken through, on one install and in one window each.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { findAgent } from "../../../lib/agents/registry.ts";
import { sleep } from "../../support/sandbox.ts";

export const FINISH = { say: "The cache is in place." };
export const DONE = /Task complete.*The cache is in place\./s;
const ERROR = { status: 400, message: "No such model" };

/**
 * Gives the steps for a `stage`. `words` has what differs: the `shell` step, a `question` step, the text of the approval
 * `dialog`, the key that `interrupts`, the flags that let a headless run use tools (`allowAll`), and the command to `quit`.
 */
export function commonSteps(t, run, id, words) {
  const { box, agent } = run;
  const { name, resume } = findAgent(id);
  const beckon = (...args) => box.run([`${box.home}/.local/bin/beckon`, ...args]);
  const exists = (file) => existsSync(`${box.project}/${file}`);

  /** Waits for the phone's next alert, which must be the only one and bear this agent's name. */
  const pushed = (pattern) => run.expectNext(new RegExp(`^${name} .*${pattern.source}`, pattern.flags));
  /** Waits until no turn is watched any more, and asserts that the phone has had no other alert. */
  const nothingElse = () => box.workersGone().then(() => run.expectNext());
  const newest = (type, kind) => box.history().findLast((entry) => entry.type === type && entry.kind === kind);

  /** Asserts that the newest alert of a kind leads to this window, as watching and `go` need. */
  async function leadsTo(window, kind) {
    const { sessions } = JSON.parse(Deno.readTextFileSync(`${box.state}/state.json`));
    const { place } = Object.values(sessions).flatMap(({ raises }) => raises)
      .find((raise) => raise.id === newest("raised", kind).id).origin;
    const terminal = await window.show("#{pane_tty}");
    assert.deepEqual([place.tty, Deno.readLinkSync(`/proc/${place.pid}/fd/0`)], [terminal, terminal]);
    return place.pid;
  }

  async function headlessSteps(errorWords) {
    await t.step("a finished headless turn gives one alert", async () => {
      assert.equal((await agent.headless(agent.script(FINISH))).code, 0);
      await pushed(DONE);
      await nothingElse();
    });

    await t.step("the resume command reopens it, and an API error there gives one failure", async () => {
      const [, ...flags] = resume(newest("raised", "done").session);
      assert.equal((await agent.headless(agent.script(ERROR), ...flags)).code, 1);
      assert.ok(agent.requests.at(-1).text.includes(FINISH.say));
      await pushed(new RegExp(`Error.*${errorWords}`, "s"));
      await nothingElse();
    });
  }

  async function windowSteps(window) {
    await t.step("an approval left open gives one alert, which the answer takes back", async () => {
      await window.submit(agent.script(words.shell("touch marker", "Write the marker"), FINISH));
      await pushed(/Approval needed.*Write the marker/s);
      await leadsTo(window, "approval");
      await window.choose("Enter", words.dialog);
      await run.cleared();
      await pushed(DONE);
    });

    await t.step("a question gives one alert in its own words, and an API error after it one failure", async () => {
      await window.submit(agent.script({ say: "Let me ask.", ...words.question }, ERROR));
      await pushed(/Reply needed.*Which database\?/s);
      await window.press("Enter");
      await pushed(/Error.*No such model/s);
      await leadsTo(window, "failed");
    });

    await t.step("an approved long command pages nobody, and neither does its interrupt", async () => {
      run.configure({ ntfy: { delay: 600 } });
      const before = newest("raised", "approval").id;
      await window.submit(agent.script(words.shell("touch started; sleep 100; touch finished")));
      await run.wait("the request", () => newest("raised", "approval").id !== before);
      await window.choose("Enter", words.dialog);
      await run.wait("the command", () => exists("started"));
      await run.wait("its alert's end", () => newest("cancelled", "approval")?.id === newest("raised", "approval").id);
      assert.ok(!exists("finished"));
      await words.whileCommandRuns?.(await leadsTo(window, "approval"));
      run.configure({ ntfy: { delay: 1 } });
      await window.press(words.interrupts);
      await nothingElse();
    });
  }

  async function closingSteps(window) {
    await t.step("quitting ends the last alert, and doctor finds no fault", async () => {
      await window.press("C-u");
      await window.submit(agent.script(FINISH));
      await pushed(DONE);
      // An exit that comes hard on the turn's end is taken for a headless run's.
      await sleep(1000);
      await window.submit(words.quit);
      await run.wait("its end", () => newest("ended", "done").id === newest("raised", "done").id);
      await nothingElse();
      const { findings } = JSON.parse((await beckon("doctor", "--json")).stdout);
      const own = findings.filter(({ area }) => area === name);
      assert.deepEqual([...new Set(own.map(({ level }) => level))], ["ok"], JSON.stringify(own));
    });

    for (const [what, path] of [["program", "beckon/deno"], ["whole folder", "beckon"]]) {
      await t.step(`with Beckon's ${what} deleted, a turn is not blocked, denied, restarted or added to`, async () => {
        for (const home of [`.${id}`, ...words.otherHomes ?? []]) {
          Deno.removeSync(`${box.home}/${home}/${path}`, { recursive: true });
        }
        const [before, marker] = [agent.requests.length, path.replace("/", "-")];
        const { code, stdout, stderr } = await agent.headless(
          agent.script(words.shell(`touch ${marker}`), FINISH),
          ...words.allowAll,
        );
        assert.ok(code === 0 && exists(marker) && stdout.includes(FINISH.say), stdout + stderr);
        const turns = agent.requests.slice(before).filter(({ json }) => json?.tools?.length);
        assert.equal(turns.length, 2);
        const said = [stdout, stderr, ...turns.map(({ text }) => text)].join().replaceAll(marker, "");
        assert.doesNotMatch(said.replaceAll(box.home, ""), /beckon[./]|No such file/);
      });
    }
  }

  return { pushed, nothingElse, newest, headlessSteps, windowSteps, closingSteps };
}
