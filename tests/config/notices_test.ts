import assert from "node:assert/strict";
import { event, ran } from "../support/payloads.ts";
import { receiver, sandbox } from "../support/sandbox.ts";

Deno.test("a notice that is on in a predecessor's file is sent, and an edit counts at once", async () => {
  await using server = receiver();
  await using box = sandbox();
  const configure = (events) =>
    box.write(".claude/hooks/notify.json", { events, channels: { webhook: { enabled: true, url: server.url } } });
  const happen = async (payload) => {
    await box.hook("claude", payload);
    await box.settled();
    return server.alerts().map(({ kind }) => kind);
  };
  configure({ compacted: true });
  assert.deepEqual(await happen(event("s", "PostCompact")), ["compacted"]);

  assert.deepEqual(await happen(ran("s")), ["compacted"]);
  const spooled = [...Deno.readDirSync(`${box.state}/spool`)];
  assert.equal(spooled.length, 1, "No worker starts for a notice that is known to be off");

  configure({ tool_done: { match: "^Bash$" } });
  assert.deepEqual(await happen(ran("s")), ["compacted", "tool_done"]);
});
