// What the real agents lose for each tool call.
import { install } from "../install/installed.ts";
import * as claude from "../real/rig/claude.ts";
import * as codex from "../real/rig/codex.ts";
import { sandbox } from "../support/sandbox.ts";
import { empty, heading, median, ratioRow, row, timeOnce } from "./timing.ts";

const CALLS = 100;
const AGENTS = {
  codex: { start: codex.codex, step: codex.shell("true"), flags: [] },
  claude: { start: claude.claude, step: claude.shell("true"), flags: ["--allowedTools", "Bash"] },
};

/** Milliseconds from each request to the model to the next, in which the agent runs one call and its hooks. */
async function turn(agent, { step, flags }) {
  const times = [];
  const timed = (step) => ({ ...step, after: () => void times.push(performance.now()) });
  const steps = [...Array(CALLS).fill(step), { say: "Done." }].map(timed);
  const { code, stderr } = await agent.headless(agent.script(...steps), ...flags);
  if (code !== 0 || times.length !== CALLS + 1) throw new Error(`The turn failed: ${stderr}`);
  agent.requests.length = 0;
  return (times.at(-1) - times[0]) / CALLS;
}

export async function agents({ rounds }) {
  const turns = Math.ceil(rounds / 6);
  heading(`Time lost for each tool call (median of ${turns} turns of ${CALLS} calls, with and without Beckon)`);
  for (const [name, kind] of Object.entries(AGENTS)) {
    await using bareBox = sandbox();
    await using box = sandbox({ channels: { desktop: { enabled: false } } });
    await using bare = await kind.start(bareBox);
    await using hooked = await kind.start(box);
    await install(box, name);
    const [without, lost, empties] = [[], [], []];
    for (let round = 0; round < turns; round++) {
      without.push(await turn(bare, kind));
      lost.push(await turn(hooked, kind) - without.at(-1));
      await box.settled();
      for (let count = 0; count < 10; count++) empties.push(await timeOnce(box, empty(box)));
    }
    if (!box.history().some(({ kind }) => kind === "done")) throw new Error(`${name} ran none of our hooks`);
    row(`${name}: a call without Beckon`, `${median(without).toFixed(1)} ms`);
    ratioRow(`${name}: lost to Beckon`, median(lost), median(empties), 0.15);
  }
}
