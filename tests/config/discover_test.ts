import assert from "node:assert/strict";
import { findConfig } from "../../lib/config/predecessors/discover.ts";
import { loadConfig } from "../../lib/config/read/load.ts";
import { sandbox } from "../support/sandbox.ts";
import { configOf, namesOf, problemsOf } from "./support.ts";

Deno.test("each place is found, and gives way to the next", async () => {
  await using box = sandbox();
  box.env.CODEX_HOME = `${box.home}/moved`;
  assert.equal(configOf(box).path, undefined);
  for (
    const folder of [
      ".claude/hooks",
      ".dsh/cc-notify-hooks",
      ".reasonix/cc-notify-hooks",
      ".codex/cc-notify-hooks",
      ".claude/plugins/data/cc-notify-hooks-market",
      ".dsh/codex-push-hooks",
      ".reasonix/codex-push-hooks",
      ".codex/codex-push-hooks",
      "moved/codex-push-hooks",
      "moved/plugins/data/codex-push-hooks-codex-push-hooks",
      ".config/beckon",
    ]
  ) {
    const path = box.write(`${folder}/notify.json`, {});
    assert.equal(configOf(box).path, path);
  }
});

Deno.test("a file named outright ends the search, even when it is missing", async () => {
  await using box = sandbox({ channels: { speech: {} } });
  const location = { folder: `${box.home}/.config/beckon`, file: `${box.home}/gone.json` };
  assert.equal(findConfig(location, (name) => box.env[name]), location.file);
  const config = loadConfig(location, (name) => box.env[name]);
  assert.deepEqual(config.channels.map(({ reach }) => reach), ["desk"]);
  assert.match(problemsOf(config), /^file: .*no such file/);
});

Deno.test("no configuration is read from the project", async () => {
  await using box = sandbox();
  for (const path of ["notify.json", ".claude/hooks/notify.json"]) box.write(`project/${path}`, {});
  assert.deepEqual(JSON.parse((await box.beckon(["config", "path", "--json"])).stdout), {
    path: box.configFile,
    exists: false,
  });
});

Deno.test("only in Claude Code's hooks folder is a channel off unless it says enabled", async () => {
  await using box = sandbox();
  const names = (folder) => {
    const file = box.write(`${folder}/notify.json`, { channels: { speech: {} } });
    return namesOf(loadConfig({ folder: box.home, file }, (name) => box.env[name]));
  };
  box.env.CLAUDE_CONFIG_DIR = `${box.home}/moved`;
  assert.deepEqual([".claude/hooks", "moved/hooks", "dotfiles/hooks"].map(names), [[], [], ["speech"]]);
});
