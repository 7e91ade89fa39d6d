import assert from "node:assert/strict";
import { sandbox } from "../support/sandbox.ts";
import { alert } from "./support/messages.ts";

Deno.test("on a Mac, no test shows a real banner or speaks", { ignore: Deno.build.os === "windows" }, async () => {
  await using box = sandbox({ channels: { desktop: {}, speech: {} } });
  const input = JSON.stringify({ os: "darwin", messages: [alert()] });
  const { stdout } = await box.script("tests/channels/support/driver.ts", [], { input });
  assert.deepEqual(JSON.parse(stdout).map(({ status }) => status), ["sent", "sent"]);
  assert.deepEqual(Deno.readTextFileSync(`${box.home}/silenced`).trim().split("\n").sort(), [
    "say",
    "terminal-notifier",
  ]);
});
