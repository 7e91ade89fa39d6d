// What a real hook leaves in the spool, looked at before any worker has emptied it.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { event, prompt, ran, request, stop } from "../support/payloads.ts";
import { ROOT, sandbox, until } from "../support/sandbox.ts";
import { filesIn, FROZEN_STATE, readJson } from "./frozen.ts";

const HOOK = [Deno.execPath(), "run", "-A", `${ROOT}scripts/hook.ts`];
const signalsIn = (folder) => filesIn(`${folder}/spool`).map((name) => readJson(`${folder}/spool/${name}`));

/** Holds the worker's lock, so that no hook starts one. Use with `using`. */
function keepWorkerAway(box) {
  const lock = Deno.openSync(box.write(`${box.state}/worker.lock`, ""), { write: true });
  lock.lockSync(true);
  return lock;
}

Deno.test("the spool never holds a prompt, a command, a tool's output or a secret", async () => {
  await using box = sandbox();
  using _lock = keepWorkerAway(box);
  const env = { ANTHROPIC_API_KEY: "private-variable" };
  const payloads = [
    prompt("s", "private-prompt"),
    { ...request("s", "rm private-command"), permission_mode: "private-field" },
    { ...ran("s", "rm private-command"), tool_response: { stdout: "private-output" } },
    stop("s", "Set OPENAI_API_KEY=private-key1 first."),
  ];
  for (const agent of ["claude", "codex"]) await Promise.all(payloads.map((each) => box.hook(agent, each, { env })));
  assert.equal(signalsIn(box.state).length, 8);
  const stored = filesIn(box.state).map((path) => Deno.readTextFileSync(`${box.state}/${path}`));
  assert.doesNotMatch(stored.join("\n"), /private-/);
});

Deno.test("a signal has its hook's process id, which orders hooks that start together", {
  ignore: Deno.build.os === "windows",
}, async () => {
  await using box = sandbox();
  using _lock = keepWorkerAway(box);
  const hook = box.spawn([...HOOK, "codex"]);
  await hook.finish(JSON.stringify(request("s")));
  assert.deepEqual(signalsIn(box.state).map(({ serial }) => serial), [hook.child.pid]);
});

Deno.test("a signal has every field that 0.1.0 gave it, since that worker may be the one to read it", async () => {
  await using box = sandbox();
  using _lock = keepWorkerAway(box);
  const questions = [{ question: "Which database?", options: [{ label: "Postgres" }] }];
  const payloads = {
    "spool-prompt": prompt("spool-prompt"),
    "spool-approval": { ...request("spool-approval"), agent_id: "a2", agent_type: "tester" },
    "spool-question": event("spool-question", "PermissionRequest", {
      tool_name: "AskUserQuestion",
      tool_input: { questions },
    }),
    "spool-done": { ...stop("spool-done"), background_tasks: [{ type: "shell" }], model: "opus" },
  };
  const fields = (signal) => {
    const { raises: [raise = {}] = [], origin = {} } = signal;
    return Object.entries({ signal, raise, origin, place: origin.place ?? {}, config: origin.config ?? {} })
      .flatMap(([part, value]) => Object.keys(value).map((key) => `${part}.${key}`));
  };
  await Promise.all(Object.values(payloads).map((payload) => box.hook("claude", payload)));
  for (const name of Object.keys(payloads)) {
    const [then, now] = [FROZEN_STATE, box.state].map((it) => signalsIn(it).find(({ session }) => session === name));
    const lost = fields(then).filter((field) => !fields(now).includes(field));
    assert.deepEqual(lost, Deno.build.os === "windows" ? ["signal.serial"] : [], name);
    assert.equal(now.version, 1);
  }
});

Deno.test("signals that raise nothing start a worker once there are over a thousand", async () => {
  await using box = sandbox();
  // One sidecar spools as many signals as that many hooks would.
  async function answerTimes(count) {
    const params = { event: "frontend.event", payload: { kind: "prompt_answered" } };
    const line = JSON.stringify({ jsonrpc: "2.0", method: "extension/event", params }) + "\n";
    await box.spawn([...HOOK, "reasonix", "--sidecar"]).finish(line.repeat(count));
  }
  await answerTimes(900);
  await box.settled();
  assert.equal(filesIn(`${box.state}/spool`).length, 900);
  // The spool is counted at one signal in fifty, so it takes this many more to be sure.
  await answerTimes(1000);
  await until("a worker to record the spool", () => existsSync(`${box.state}/state.json`));
  await box.settled();
  assert.ok(filesIn(`${box.state}/spool`).length < 1000);
});
