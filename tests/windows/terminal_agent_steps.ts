// Runs the entries of Gemini CLI, Copilot CLI and Qwen Code as each would. The agents themselves are not run here.
import assert from "node:assert/strict";
import { conda } from "../real/rig/parts.ts";
import { stop } from "../support/payloads.ts";
import { sandbox } from "../support/sandbox.ts";
import { powershellReads } from "./rig/powershell.ts";

/** Steps for a Windows `machine` on which `pat` has installed Beckon into the three. `delivers` waits for an alert. */
export async function terminalAgentSteps(t, machine, pat, delivers) {
  await using box = sandbox();
  const hooksOf = (path) => JSON.parse(pat.read(path)).hooks;
  async function announces(agent, running) {
    assert.deepEqual(await running, { code: 0, stdout: "", stderr: "" });
    await delivers(agent, "done");
  }

  await t.step("Gemini CLI's, in PowerShell, which says nothing if the program is gone", async () => {
    const line = hooksOf(".gemini\\settings.json").AfterAgent[0].hooks[0].command;
    const payload = { session_id: "g", hook_event_name: "AfterAgent", prompt_response: "All done." };
    await announces("gemini", machine.run(await powershellReads(line), pat.feeding(payload)));
    // Here there is no such program. Gemini CLI adds the second statement.
    const script = `${line}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`;
    const env = { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
    const missing = await box.run([`${await conda("powershell=7.6.6")}/pwsh`, "-NoProfile", "-Command", script], {
      env,
    });
    assert.partialDeepStrictEqual(missing, { code: 0, stdout: "", stderr: "" });
  });

  await t.step("Copilot CLI's, without a shell", async () => {
    const [{ exec, args }] = hooksOf(".copilot\\hooks\\beckon.json").agentStop;
    await announces("copilot", machine.run([exec, ...args], pat.feeding({ sessionId: "c", timestamp: Date.now() })));
  });

  await t.step("Qwen Code's, in cmd.exe and as bash reads it", async () => {
    const line = hooksOf(".qwen\\settings.json").Stop[0].hooks[0].command;
    await announces("qwen", machine.cmd(line, pat.feeding(stop("q"))));
    const words = (await box.run(["bash", "-c", `printf '%s\\n' ${line}`])).stdout.trimEnd().split("\n");
    await machine.must(words, pat.feeding(stop("in-bash")));
    await pat.logged({ type: "sent", session: "in-bash" });
  });
}
