// Installing into Gemini CLI, Copilot CLI and Qwen Code, and what doctor says of their settings.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { sandbox } from "../support/sandbox.ts";
import { fromBundle, install } from "./installed.ts";

const theirs = (event) =>
  `{
  // My settings
  "ui": { "theme": "dark" },
  "hooks": { "${event}": [{ "hooks": [{ "type": "command", "command": "echo theirs" }] }] }
}
`;

Deno.test("Gemini CLI, Copilot CLI and Qwen Code", async (t) => {
  await using box = sandbox(undefined, { name: "a home" });
  box.env.GEMINI_CLI_HOME = `${box.home}/elsewhere`;
  const files = { "elsewhere/.gemini/settings.json": theirs("AfterAgent"), ".qwen/settings.json": theirs("Stop") };
  for (const [path, text] of Object.entries(files)) box.write(path, text);
  const read = (path) => Deno.readTextFileSync(`${box.home}/${path}`);
  await install(box, "gemini", "copilot", "qwen");

  await t.step(
    "no entry has a variable that the agent would paste in, and Copilot CLI gets no hook that can deny",
    () => {
      for (const path of Object.keys(files)) assert.doesNotMatch(read(path), /\$[A-Z{]/);
      assert.match(read("elsewhere/.gemini/settings.json"), /"timeout": ?10000/);
      const { version, hooks } = JSON.parse(read(".copilot/hooks/beckon.json"));
      assert.deepEqual([version, "agentStop" in hooks, hooks.permissionRequest, hooks.preToolUse], [
        1,
        true,
        undefined,
        undefined,
      ]);
    },
  );

  await t.step("doctor names each setting that keeps the hooks from running", async () => {
    box.write("project/.gemini/settings.json", { hooksConfig: { disabled: ["beckon"] } });
    box.write("elsewhere/.gemini/trustedFolders.json", { "/work/shop": "DO_NOT_TRUST", "/work/docs": "TRUST_FOLDER" });
    box.write("project/.qwen/settings.json", { disableAllHooks: true });
    box.write(".copilot/settings.json", { disableAllHooks: true });
    const { findings } = JSON.parse((await fromBundle(box, ["doctor", "--json"])).stdout);
    const said = findings.map(({ area, level, text }) => `${area} ${level}: ${text}`).join("\n");
    assert.match(said, /^Gemini CLI fault: .*hooksConfig\.disabled/m);
    assert.match(said, /^Gemini CLI warning: .*\/work\/shop/m);
    assert.doesNotMatch(said, /\/work\/docs/);
    for (const name of ["Qwen Code", "Copilot CLI"]) {
      assert.match(said, new RegExp(`^${name} fault: .*disableAllHooks`, "m"));
    }
    Deno.removeSync(`${box.home}/.copilot/settings.json`);
  });

  await t.step("uninstall leaves each file as it was, and nothing that it made", async () => {
    const { code, stdout, stderr } = await fromBundle(box, ["uninstall", "gemini", "copilot", "qwen", "--yes"]);
    assert.equal(code, 0, stdout + stderr);
    for (const [path, text] of Object.entries(files)) assert.equal(read(path), text);
    assert.deepEqual(readdirSync(`${box.home}/.qwen`), ["settings.json"]);
    assert.ok(!existsSync(`${box.home}/.copilot`));
  });
});
