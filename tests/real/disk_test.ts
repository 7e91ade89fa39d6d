// A real file system that fills up or turns read-only. Mounting one needs root.
import assert from "node:assert/strict";
import { finishTurn, install, postingTo } from "../install/installed.ts";
import { receiver, sandbox, until } from "../support/sandbox.ts";
import { must } from "./rig/parts.ts";

const FAULTS = {
  "a full disk": {
    begin: (box) => assert.throws(() => Deno.writeFileSync(`${box.state}/filler`, new Uint8Array(2 << 20))),
    end: (box) => Deno.removeSync(`${box.state}/filler`),
  },
  "a read-only state folder": {
    // A file system with an open file cannot turn read-only, but a second view of it can.
    begin: (box) => must(["mount", "--bind", "-o", "ro", box.state, box.state]),
    end: (box) => must(["umount", "--lazy", box.state]),
  },
};

for (const [name, { begin, end }] of Object.entries(FAULTS)) {
  Deno.test(`${name} disturbs no agent, and what was waiting goes out when it is mended`, async () => {
    await using server = receiver();
    await using box = sandbox(postingTo(server, 3600));
    await install(box, "codex");
    Deno.mkdirSync(box.state, { recursive: true });
    await must(["mount", "-t", "tmpfs", "-o", "size=1m", "beckon-test", box.state]);
    await using _mounted = { [Symbol.asyncDispose]: () => must(["umount", "--lazy", box.state]) };
    await finishTurn(box, "codex", "before");
    await until(
      "the worker to take it",
      () => box.history().length && ![...Deno.readDirSync(`${box.state}/spool`)].length,
    );

    await begin(box);
    box.configure(postingTo(server));
    for (const started = Date.now(); Date.now() - started < 3000;) await finishTurn(box, "codex", "during");
    assert.deepEqual(server.requests, [], "nothing is sent without a claim on the disk");
    await end(box);

    await finishTurn(box, "codex", "after");
    await box.settled();
    assert.deepEqual(server.alerts().map(({ session }) => session).sort(), ["after", "before"]);
  });
}
