// What an agent waits for.
import { DENO_RUN } from "../../lib/base/self.ts";
import { install, installedHook, postingTo } from "../install/installed.ts";
import { prompt, ran, stop } from "../support/payloads.ts";
import { receiver, ROOT, sandbox, sleep, until } from "../support/sandbox.ts";
import { compare, empty, timeOnce } from "./timing.ts";

const REPLY = "I fixed the race in the checkout flow and added tests for `applyDiscount`.\n\n" +
  "More detail. ".repeat(70);

/** A payload that raises nothing, and one that raises an alert, in each agent's shape. */
export const quiet = (agent, session) =>
  JSON.stringify(
    agent === "dsh"
      ? { session, type: "turn/start", data: { turn: 1 } }
      : agent === "reasonix"
      ? prompt(session)
      : { ...ran(session), tool_response: REPLY },
  );
export const raising = (agent, session, reply = REPLY) =>
  JSON.stringify(
    agent === "dsh"
      ? { session, type: "turn/end", data: { reason: { kind: "completed" } }, reply }
      : stop(session, reply),
  );

/** Times a hook that starts the worker, checks that its alert arrives, and waits until the worker has left. */
export async function timeRaise(box, server, command, payload) {
  const before = server.alerts().length;
  const ms = await timeOnce(box, command, payload);
  await until("the alert", () => server.alerts().length > before);
  await box.settled();
  return ms;
}

/** A sandbox with these agents installed, posting to a receiver. Use with `await using`. */
export async function installed(agents, delay = 0) {
  const stack = new AsyncDisposableStack();
  const server = stack.use(receiver());
  const box = stack.use(sandbox(postingTo(server, delay)));
  await install(box, ...agents);
  return { server, box, [Symbol.asyncDispose]: () => stack.disposeAsync() };
}

export async function hooks({ rounds, peers }) {
  const agents = ["claude", "codex", "reasonix", "dsh"];
  await using setup = await installed(agents);
  const { box, server } = setup;
  // Codex starts a shell for any hook, so that is its cost and not ours. The real agent's section includes it.
  const line = installedHook(box, "codex")[2].replace(/^\S+ | \|\| exit 0$/g, "");
  const codex = (await box.run(["sh", "-c", `printf '%s\\n' ${line}`])).stdout.trim().split("\n");
  const cases = agents.flatMap((agent) => {
    const command = agent === "codex" ? codex : installedHook(box, agent);
    return [{
      name: `${agent}: raises nothing`,
      target: 1.15,
      measure: (round) => timeOnce(box, command, quiet(agent, `q${round}`)),
    }, {
      name: `${agent}: raises, starts the worker`,
      target: 1.45,
      measure: (round) => timeRaise(box, server, command, raising(agent, `r${round}`)),
    }];
  });
  const others = peers.map((peer, index) => ({
    name: `peer ${index + 1}: a finished turn`,
    async measure(round) {
      const ms = await timeOnce(box, ["/bin/sh", "-c", `{ ${peer}\n} >/dev/null 2>&1`], raising("claude", `p${round}`));
      // What it left running must not be charged to the next command.
      await sleep(500);
      return ms;
    },
  }));
  const bare = {
    name: "an empty script with the hook's flags",
    measure: () => timeOnce(box, empty(box, DENO_RUN)),
  };
  await compare(box, "The installed hook", [...cases, ...others, bare], rounds);
}

export async function routes({ rounds }) {
  await using setup = await installed(["reasonix"]);
  const { box, server } = setup;
  const source = [Deno.execPath(), ...DENO_RUN, `${ROOT}scripts/hook.ts`, "claude"];
  const sidecar = box.spawn([...installedHook(box, "reasonix"), "--sidecar"]);
  const replies = sidecar.child.stdout.getReader();
  const params = { event: "tool.before", payload: { name: "bash", arguments: '{"command":"ls"}' } };
  async function intercept(id) {
    const start = performance.now();
    await sidecar.write(JSON.stringify({ jsonrpc: "2.0", id, method: "extension/intercept", params }) + "\n");
    await replies.read();
    return performance.now() - start;
  }
  await compare(box, "The other routes", [
    { name: "marketplace: raises nothing", measure: (round) => timeOnce(box, source, quiet("claude", `q${round}`)) },
    { name: "marketplace: raises", measure: (round) => timeRaise(box, server, source, raising("claude", `r${round}`)) },
    { name: "Reasonix sidecar: one tool call", measure: intercept },
  ], rounds);
  replies.releaseLock();
  await sidecar.finish();
}

export async function sizes({ rounds }) {
  await using setup = await installed(["codex"]);
  const { box, server } = setup;
  const command = installedHook(box, "codex");
  const line = (payload) => JSON.stringify({ type: "response_item", payload }) + "\n";
  const transcript = (bytes) => {
    const filler = line({ type: "function_call_output", output: "x".repeat(950) }).repeat(bytes / 1000);
    return box.write(`rollout-${bytes}.jsonl`, filler + line({ role: "assistant", content: [{ text: "Done." }] }));
  };
  const text = (bytes) => 'A "quoted" line, {braces} and 中文.\n'.repeat(bytes / 42);
  const sized = (name, fields) => ({
    name,
    measure(round) {
      const payload = new TextEncoder().encode(JSON.stringify({ ...stop(`${name} ${round}`), ...fields }));
      return timeRaise(box, server, command, payload);
    },
  });
  await compare(box, "A hook that raises, by size", [
    ...[["1 KB", 1e3], ["2 MB", 2e6], ["20 MB", 2e7]]
      .map(([name, bytes]) => sized(`payload of ${name}`, { last_assistant_message: text(bytes) })),
    ...[["200 KB", 2e5], ["200 MB", 2e8]]
      .map(([name, bytes]) => sized(`transcript of ${name}`, { transcript_path: transcript(bytes) })),
  ], Math.ceil(rounds / 3));
}
