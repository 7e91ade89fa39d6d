import assert from "node:assert/strict";
import { loadConfig } from "../../lib/config/read/load.ts";
import { sandbox } from "../support/sandbox.ts";

Deno.test("a predecessor's channel without `enabled` stays off, where it lies and after import", async () => {
  await using box = sandbox();
  const channels = { macos: { enabled: true }, ntfy: { topic: "dormant", server: "http://127.0.0.1:1" } };
  box.write(".claude/hooks/notify.json", { channels });
  const inUse = () => loadConfig({ folder: `${box.home}/.config/beckon` }, (name) => box.env[name]);
  assert.deepEqual(inUse().channels.map(({ name }) => name), ["macos"]);
  await box.beckon(["import"]);
  assert.equal(inUse().path, box.configFile);
  assert.deepEqual(inUse().channels.map(({ name }) => name), ["macos"]);
});
