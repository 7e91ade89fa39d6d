import assert from "node:assert/strict";
import { hooksEdit } from "../../lib/agents/kit/hook_groups.ts";

Deno.test("a flat list of handlers gains, updates and loses ours, and the user's keep their place", () => {
  const editWith = (line) =>
    hooksEdit("", {
      shape: "flat",
      hooks: [{ event: "stop", timeout: 10 }, { event: "start", timeout: 3 }],
      handlerOf: ({ event, timeout }) => ({ bash: `${line} ${event}`, timeout: timeout * 1000 }),
    }, ({ bash }) => bash.startsWith("ours"));
  const original = '{"hooks": {"stop": [{"bash": "theirs"}]}}';
  const updated = editWith("ours-2").add(editWith("ours-1").add(original));
  assert.deepEqual(JSON.parse(updated).hooks, {
    stop: [{ bash: "theirs" }, { bash: "ours-2 stop", timeout: 10_000 }],
    start: [{ bash: "ours-2 start", timeout: 3000 }],
  });
  assert.equal(editWith("ours-2").remove(updated), original);
});
