import assert from "node:assert/strict";
import { parse } from "yaml";
import { model } from "../real/rig/model.ts";
import { stop } from "../support/payloads.ts";
import { receiver } from "../support/sandbox.ts";
import { pluginSteps } from "./plugin_steps.ts";
import { powershellReads } from "./rig/powershell.ts";
import { user } from "./rig/user.ts";
import { fromNpm, windows } from "./rig/windows.ts";
import { terminalAgentSteps } from "./terminal_agent_steps.ts";

Deno.test("the entries of every agent but Codex each record an event", async (t) => {
  await using machine = await windows();
  await using server = receiver();
  const channels = { webhook: { enabled: true, url: server.url } };
  const pat = user(machine, "Pat O'Neil & Co", { channels }, "D:\\项目\\café");
  await pat.install("claude", "reasonix", "dsh", "opencode", "kilo", "pi", "gemini", "copilot", "qwen");
  const runs = async ({ command, args }, payload) =>
    assert.equal(await pat.must([command, ...args], pat.feeding(payload)), "");
  const delivers = async (agent, kind) => {
    await pat.logged({ type: "sent", agent, kind });
    assert.equal(server.alerts().find((alert) => alert.agent === agent && alert.kind === kind).project, "café");
  };

  await t.step("Claude Code", async () => {
    await runs(JSON.parse(pat.read(".claude\\settings.json")).hooks.Stop[0].hooks[0], stop("claude-1"));
    await delivers("claude", "done");
  });

  await t.step("Claude Code's command does nothing when a shell runs it without its arguments", async () => {
    const { command, bash, powershell } = JSON.parse(pat.read(".claude\\settings.json")).hooks.Stop[0].hooks[0];
    assert.deepEqual([bash, powershell], ["exit 0", "exit 0"]);
    // A shell would stop at the space in this home's name, and find nothing.
    Deno.symlinkSync("Pat O'Neil & Co", machine.path("C:\\Users\\pat"));
    const plain = command.replace(pat.home, "C:\\Users\\pat");
    assert.match(plain, /^\S+no-op\.cmd #/);
    assert.deepEqual(await machine.cmd(plain, pat.feeding(stop("alone"))), { code: 0, stdout: "", stderr: "" });
    assert.deepEqual(await powershellReads(plain), [plain.split(" ")[0]]);
  });

  const [{ root }] = JSON.parse(pat.read("AppData\\Roaming\\reasonix\\plugin-packages.json")).plugins;
  const plugin = JSON.parse(Deno.readTextFileSync(machine.path(`${root}\\reasonix-plugin.json`)));
  await t.step("Reasonix", async () => {
    await runs(plugin.hooks.Stop[0], stop("reasonix-1"));
    await delivers("reasonix", "done");
  });

  await t.step("Reasonix's sidecar", async () => {
    const question = JSON.stringify({ questions: [{ question: "Which one?" }] });
    const input = [
      { id: 1, method: "extension/initialize", params: { session: { workspaceRoot: "D:\\项目\\café" } } },
      { method: "extension/event", params: { event: "tool.before", payload: { name: "ask", arguments: question } } },
      { method: "extension/event", params: { event: "frontend.event", payload: { kind: "ask_request" } } },
    ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
    assert.equal(JSON.parse(await pat.must([plugin.runtime.command, ...plugin.runtime.args], { input })).id, 1);
    await delivers("reasonix", "question");
  });

  await t.step("dsh", async () => {
    const [{ insert: [entry] }] = parse(pat.read(".dsh\\cordis.patch.yml"));
    await pat.must([...machine.guest("dsh_host.ts"), JSON.stringify(entry)]);
    await delivers("dsh", "done");
  });

  await pluginSteps(t, machine, pat, delivers);
  await terminalAgentSteps(t, machine, pat, delivers);
});

Deno.test("a turn of the real claude.exe gives one delayed alert", async () => {
  await using machine = await windows();
  await using server = receiver();
  await using scripted = model();
  const channels = { webhook: { enabled: true, url: server.url, delay: 3 } };
  const pat = user(machine, "Pat O'Neil & Co", { channels }, "D:\\项目\\café");
  const program = await fromNpm("@anthropic-ai/claude-code-win32-x64", "2.1.358", "claude.exe");
  Deno.copyFileSync(program, machine.path(`${pat.home}\\claude.exe`));
  pat.env.PATH += `;${pat.home}`;
  // Claude Code itself does not start without one.
  machine.addPowerShell(pat.env);
  Object.assign(pat.env, {
    ANTHROPIC_BASE_URL: scripted.url,
    ANTHROPIC_API_KEY: "unused-by-the-script",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
  });
  await pat.install("claude");
  // Only a version that the installer has read gets this hook.
  assert.ok(JSON.parse(pat.read(".claude\\settings.json")).hooks.Interrupt);

  await pat.must([`${pat.home}\\claude.exe`, "-p", scripted.script({ say: "测试 passed." })]);
  await pat.logged({ type: "sent" });
  assert.deepEqual(server.alerts().map(({ body }) => body), ["[café] 测试 passed."]);
  assert.deepEqual(machine.started().filter((line) => /powershell|pwsh/i.test(line)), []);
});
