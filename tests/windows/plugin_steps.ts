// The steps for OpenCode, Kilo and pi, which share another test's Windows because that is slow to start.
import assert from "node:assert/strict";
import { model } from "../real/rig/model.ts";
import { offline, OPENCODE_VERSION, settings } from "../real/rig/opencode.ts";
import { fromNpm } from "./rig/windows.ts";

/** `pat` has Beckon installed for all three. `delivers(agent, kind)` waits for an alert. */
export async function pluginSteps(t, machine, pat, delivers) {
  await t.step("a turn of the real opencode.exe", async () => {
    await using stack = new AsyncDisposableStack();
    const { url, script } = stack.use(model());
    const program = `${pat.home}\\opencode.exe`;
    const packaged = await fromNpm("opencode-windows-x64", OPENCODE_VERSION, "bin/opencode.exe");
    Deno.copyFileSync(packaged, machine.path(program));
    pat.write(".config\\opencode\\opencode.json", JSON.stringify(settings(url)));
    const env = { ...pat.env, ...Object.fromEntries(offline("opencode", stack).map((it) => it.split("="))) };
    assert.equal(await pat.must([program, "run", script({ say: "Done." })], { env, input: "" }), "Done.\r\n");
    await delivers("opencode", "done");
  });

  for (const [agent, folder] of [["kilo", ".config\\kilo\\plugins"], ["pi", ".pi\\agent\\extensions"]]) {
    await t.step(`${agent}'s plugin`, async () => {
      await pat.must([...machine.guest("plugin_host.ts"), `${pat.home}\\${folder}\\beckon.js`]);
      await delivers(agent, "done");
    });
  }
}
