// What an agent waits for. Each case is the whole installed entry, with its shell.
import { DENO_RUN_SOURCES } from "../../lib/base/self.ts";
import { installedHook } from "../install/installed.ts";
import { ran, request, stop } from "../support/payloads.ts";
import { ROOT, sleep } from "../support/sandbox.ts";
import { finished, installed, REPLY } from "./setup.ts";
import { compare, timeOnce } from "./timing.ts";

const AGENTS = ["claude", "codex"];
const toolResult = (session) => ({ ...ran(session), tool_response: REPLY });

export async function tools({ rounds }) {
  await using setup = await installed(AGENTS, 3600);
  const cases = (target) => AGENTS.map((name) => ({ name, target, measure: () => setup.hook(name, toolResult("s")) }));
  await setup.beginTurn("claude", "s");
  await setup.quiet();
  await compare(setup.box, "A tool call while nothing is open", cases(0.25), rounds);
  await setup.hook("claude", request("other"));
  await compare(setup.box, "A tool call while another session waits", cases(), rounds);
}

export async function hooks({ rounds, peers }) {
  // With a delay, as by default, so that the worker's send does not compete with the hook's exit.
  await using setup = await installed([...AGENTS, "reasonix"], 3);
  const { box, server } = setup;
  const during = (agent, name, payloadOf) => ({
    name: `${agent}: ${name}`,
    target: 1.3,
    async measure() {
      await setup.beginTurn(agent, "s");
      const ms = await setup.hook(agent, payloadOf("s"));
      await setup.beginTurn(agent, "s");
      return ms;
    },
  });
  const others = peers.map((peer, index) => ({
    name: `peer ${index + 1}: a finished turn`,
    async measure(round) {
      const ms = await timeOnce(box, peerCommand(peer, server), finished(`p${round}`));
      // What it left running must not be charged to the next command.
      await sleep(500);
      return ms;
    },
  }));
  const ends = [...AGENTS, "reasonix"].map((agent) =>
    during(agent, "a finished turn", (session) => stop(session, REPLY))
  );
  const requests = AGENTS.map((agent) => during(agent, "an approval", request));
  await compare(box, "A hook that raises an alert during a turn", [...ends, ...requests, ...others], rounds);
}

/** Another notifier's hook. It finds the address to post to in `RECEIVER`. */
export function peerCommand(line, { url }) {
  return ["/bin/sh", "-c", `export RECEIVER=${url}; { ${line}\n} >/dev/null 2>&1`];
}

export async function routes({ rounds }) {
  await using setup = await installed(["reasonix"], 3600);
  const { box } = setup;
  await setup.beginTurn("reasonix", "s");
  const source = [Deno.execPath(), ...DENO_RUN_SOURCES, `${ROOT}scripts/hook.ts`, "claude"];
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
    { name: "marketplace: a tool call", measure: () => timeOnce(box, source, JSON.stringify(toolResult("m"))) },
    { name: "marketplace: a finished turn", measure: () => timeOnce(box, source, finished("m")) },
    { name: "Reasonix sidecar: a tool call", measure: intercept },
  ], rounds);
  replies.releaseLock();
  await sidecar.finish();
}

export async function sizes({ rounds }) {
  await using setup = await installed(["codex"]);
  const { box } = setup;
  const line = (payload) => JSON.stringify({ type: "response_item", payload }) + "\n";
  const transcript = (bytes) => {
    const filler = line({ type: "function_call_output", output: "x".repeat(950) }).repeat(bytes / 1000);
    return box.write(`rollout-${bytes}.jsonl`, filler + line({ role: "assistant", content: [{ text: "Done." }] }));
  };
  const text = (bytes) => 'A "quoted" line, {braces} and 中文.\n'.repeat(bytes / 42);
  const sized = (name, fields) => ({
    name,
    async measure(round) {
      await setup.beginTurn("codex", `${name} ${round}`);
      const payload = new TextEncoder().encode(JSON.stringify({ ...stop(`${name} ${round}`), ...fields }));
      return (await setup.raise(installedHook(box, "codex"), payload)).toExit;
    },
  });
  await compare(box, "A hook that raises, by size", [
    ...[["1 KB", 1e3], ["2 MB", 2e6], ["20 MB", 2e7]]
      .map(([name, bytes]) => sized(`payload of ${name}`, { last_assistant_message: text(bytes) })),
    ...[["200 KB", 2e5], ["200 MB", 2e8]]
      .map(([name, bytes]) => sized(`transcript of ${name}`, { transcript_path: transcript(bytes) })),
  ], Math.ceil(rounds / 3));
}
