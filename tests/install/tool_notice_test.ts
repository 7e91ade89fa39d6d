import assert from "node:assert/strict";
import { sandbox } from "../support/sandbox.ts";
import { install } from "./installed.ts";

Deno.test("Claude Code runs a hook before every tool only while tool_started has a match of its own", async () => {
  await using box = sandbox({ events: { tool_started: { enabled: true } } });
  const matchers = () =>
    JSON.parse(Deno.readTextFileSync(`${box.home}/.claude/settings.json`)).hooks.PreToolUse.map((it) => it.matcher);
  await install(box, "claude");
  assert.deepEqual(matchers(), ["mcp__.*"]);
  box.configure({ events: { tool_started: { enabled: true, match: "Bash" } } });
  assert.match((await box.beckon(["doctor"])).stdout, /beckon install claude/);
  await install(box, "claude");
  assert.deepEqual(matchers(), [undefined]);
});
