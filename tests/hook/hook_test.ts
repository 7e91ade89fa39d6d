// The hook as a real process: whatever it is given, it prints nothing and exits 0.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { HOOKS as CLAUDE_HOOKS } from "../../lib/agents/claude/hooks.ts";
import { HOOKS as CODEX_HOOKS } from "../../lib/agents/codex/hooks.ts";
import { AGENTS } from "../../lib/agents/registry.ts";
import { run } from "../../lib/base/run.ts";
import { rememberNotices } from "../../lib/store/notices.ts";
import { configOf } from "../config/support.ts";
import { event, prompt, ran, request, stop } from "../support/payloads.ts";
import { receiver, ROOT, sandbox, until } from "../support/sandbox.ts";
import { simulator } from "../support/simulator.ts";

const HOOK = [Deno.execPath(), "run", "-A", `${ROOT}scripts/hook.ts`];
const config = (server, more = {}) => ({ channels: { webhook: { url: server.url } }, ...more });
const assertSilent = ({ code, stdout, stderr }) => assert.deepEqual([code, stdout, stderr], [0, "", ""]);
const bytes = (text) => new TextEncoder().encode(text);

Deno.test("the hook's import graph has no package and no node: module", async () => {
  const { stdout } = await run([Deno.execPath(), "info", "--json", `${ROOT}scripts/hook.ts`], { timeout: 60_000 });
  const modules = new Map(JSON.parse(stdout).modules.map((module) => [module.specifier, module]));
  const loaded = new Set(JSON.parse(stdout).roots);
  for (const specifier of loaded) {
    const { dependencies = [] } = modules.get(specifier) ?? {};
    for (const { code, isDynamic } of dependencies) if (code && !isDynamic) loaded.add(code.specifier);
  }
  assert.ok([...loaded].some((specifier) => specifier.endsWith("/lib/summary/redact.ts")));
  assert.deepEqual([...loaded].filter((specifier) => !specifier.startsWith("file:")), []);
});

Deno.test("empty, cut-off, foreign and non-UTF-8 input raises nothing", async () => {
  await using server = receiver();
  await using box = sandbox(config(server));
  const whole = JSON.stringify(stop("s"));
  const inputs = ["", " \n", whole.slice(0, -1), "null", `[${whole}]`, "{}", "}{", '{"hook_event_name":"Stop"}'];
  const binary = [new Uint8Array([0xff, 0xfe, 0x7b, 0, 0x7d, 0]), new Uint8Array(5000).map((_, index) => index * 7)];
  for (const input of [...inputs, ...binary]) {
    const agents = AGENTS.map(({ id }) => id);
    (await Promise.all(agents.map((agent) => box.spawn([...HOOK, agent]).finish(input)))).forEach(assertSilent);
  }
  for (const args of [[], ["nobody"], ["--encoded", "!"], ["codex", "{"], ["--home"]]) {
    assertSilent(await box.spawn([...HOOK, ...args]).finish(whole));
  }
  await box.settled();
  assert.deepEqual(server.requests, []);
  assert.deepEqual(box.history().filter(({ type }) => type !== "note"), []);
});

Deno.test("a state folder that cannot be made does not disturb the agent", async () => {
  await using box = sandbox();
  assertSilent(await box.hook("codex", stop("s"), { env: { BECKON_HOME: box.write("a file", "") } }));
});

Deno.test("a payload in pieces, with a BOM, is taken while stdin stays open", async () => {
  await using server = receiver();
  await using box = sandbox(config(server));
  const hook = box.spawn([...HOOK, "codex"]);
  for (const byte of bytes("\ufeff" + JSON.stringify(stop("s", '好 "}" \\')))) await hook.write(new Uint8Array([byte]));
  assert.equal((await hook.child.status).code, 0);
  assertSilent(await hook.finish());
  await until("the alert", () => server.alerts().length);
  assert.equal(server.alerts()[0].summary, '好 "}" \\');
});

Deno.test("a 20 MB message is delivered, and one over 64 MB is dropped with a log line", async () => {
  await using server = receiver();
  await using box = sandbox(config(server));
  assertSilent(await box.hook("claude", stop("huge", "x".repeat(65 << 20))));
  assertSilent(await box.hook("claude", stop("large", "It is done } ".repeat(1_600_000))));
  await box.settled();
  assert.deepEqual(server.alerts().map(({ session, summary }) => [session, summary.length]), [["large", 120]]);
  assert.match(box.history()[0].reason, /over 64 MB/);
});

Deno.test("no worker starts for an event that raises nothing, or for a notice that is off", async () => {
  await using server = receiver();
  const events = { compacted: { enabled: false }, tool_done: { enabled: true } };
  await using box = sandbox(config(server, { events }));
  rememberNotices(box.state, { folder: `${box.home}/.config/beckon` }, configOf(box));
  for (const payload of [prompt("s"), ran("s"), event("s", "PostCompact"), event("s", "SessionEnd")]) {
    await box.hook("claude", payload);
  }
  assert.deepEqual([...Deno.readDirSync(box.state)].map(({ name }) => name).sort(), [
    "notices.json",
    "pending",
    "spool",
  ]);
  await box.hook("claude", { ...ran("s"), tool_name: "mcp__db__query" });
  await box.settled();
  assert.deepEqual(server.alerts().map(({ kind }) => kind), ["tool_done"]);
});

Deno.test("legacy notify takes the last argument, and starts the program that it chains", async () => {
  await using server = receiver();
  await using box = sandbox(config(server));
  const payload = JSON.stringify({ type: "agent-turn-complete", "turn-id": "1", "last-assistant-message": "Passed" });
  const theirs = [Deno.execPath(), "eval", "Deno.writeTextFileSync('got', Deno.args[0])"];
  assertSilent(await box.run([...HOOK, "codex", "--then", ...theirs, payload]));
  await until("their program", () => Deno.readTextFile(`${box.project}/got`).catch(() => ""));
  await box.settled();
  assert.equal(Deno.readTextFileSync(`${box.project}/got`), payload);
  assert.deepEqual(server.alerts().map(({ summary }) => summary), ["Passed"]);
});

Deno.test("the Reasonix sidecar answers every request, and raises a question in the hooks' session", async () => {
  await using server = receiver();
  await using box = sandbox(config(server));
  const sidecar = box.spawn([...HOOK, "reasonix", "--sidecar"]);
  const say = (method, params, id) => sidecar.write(JSON.stringify({ jsonrpc: "2.0", id, method, params }) + "\n");
  const ask = { name: "ask", arguments: JSON.stringify({ questions: [{ question: "Which one?" }] }) };
  await say("extension/initialize", { manifest: { intercepts: ["frontend.event"] } }, 1);
  await box.hook("reasonix", prompt("s1"));
  await sidecar.write("not JSON\n");
  await say("extension/intercept", { event: "tool.before", payload: ask }, 2);
  await say("extension/event", { event: "frontend.event", payload: { kind: "ask_request" } });
  await until("the question", () => server.alerts().length);
  await say("extension/event", { event: "frontend.event", payload: { kind: "prompt_answered" } });
  await until("its end", () => server.resolved().length);
  const replies = (await sidecar.finish()).stdout.trim().split("\n").map((line) => JSON.parse(line));
  assert.partialDeepStrictEqual(replies, [{ id: 1, result: { protocolVersion: "2" } }, {
    result: { decision: "continue" },
  }]);
  assert.partialDeepStrictEqual(server.alerts(), [{ kind: "question", session: "s1", summary: "Which one?" }]);
});

Deno.test("no command, prompt or secret is stored or sent, and what is stored is private", async () => {
  await using server = receiver();
  await using box = sandbox(config(server));
  const env = { ANTHROPIC_API_KEY: "from-the-environment" };
  await box.hook("claude", prompt("a", "my-own-words"), { env });
  await box.hook("claude", { ...request("a", "rm raw-command"), permission_mode: "acceptEdits" }, { env });
  await box.hook("codex", stop("b", "Set OPENAI_API_KEY=abc123xyz and postgres://app:pw9@db/x"), { env });
  await box.settled();
  const files = [...Deno.readDirSync(box.state)].filter(({ isFile }) => isFile).map(({ name }) =>
    `${box.state}/${name}`
  );
  const everything = [...files.map((file) => Deno.readTextFileSync(file)), ...server.requests.map(({ text }) => text)];
  assert.equal(server.alerts().length, 2);
  assert.doesNotMatch(everything.join(), /my-own-words|raw-command|acceptEdits|abc123xyz|pw9|from-the-env/);
  if (Deno.build.os === "windows") return;
  for (const path of [box.state, ...files]) assert.equal(Deno.statSync(path).mode & 0o077, 0, path);
});

Deno.test("generated payloads never crash an adapter or the policy", async () => {
  const fields = (
    "cwd model tool_name tool_input tool_response tool_use_id agent_id agent_type turn_id transcript_path " +
    "prompt message notification_type last_assistant_message background_tasks session_crons reason error data reply"
  ).split(" ");
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom("__proto__", "request_user_input", "\0", "/"));
  const hooks = [...CLAUDE_HOOKS, ...CODEX_HOOKS].map(({ event }) => event);
  const events = [...hooks, "turn/end", "tool/call", "approval/asked"];
  const payloads = fc.tuple(fc.constantFrom(...events), fc.dictionary(fc.constantFrom(...fields), value));
  using sim = simulator({ channels: { webhook: { url: "http://127.0.0.1:1", delay: 0 } } });
  const property = fc.property(fc.constantFrom(...AGENTS.map(({ id }) => id)), payloads, (agent, [name, rest]) => {
    sim.hook(agent, { ...event("s", name), session: "s", type: name, ...rest }).wait(1000);
  });
  await fc.assert(property, { seed: 33, numRuns: 600 });
  assert.ok(sim.sent().length > 20);
});
