// What a newer Beckon has written is never taken for damaged, deleted or overwritten.
import assert from "node:assert/strict";
import { SIGNAL_VERSION } from "../../lib/model/signal.ts";
import { SIGNAL_FORMAT } from "../../lib/model/signal_format.ts";
import { stop } from "../support/payloads.ts";
import { receiver, sandbox, until } from "../support/sandbox.ts";
import { simulator } from "../support/simulator.ts";

const NEWER = '{"version":99,"anything":"at all"}';

Deno.test("the hook writes the signal format's current version", () => {
  assert.equal(SIGNAL_VERSION, SIGNAL_FORMAT.migrations.length + 1);
});

Deno.test("a worker that finds a newer Beckon's signal sends nothing more, and leaves it for that one's worker", () => {
  using sim = simulator();
  sim.hook("codex", stop("s")).wait(500);
  const path = sim.write("spool/1-1.json", NEWER);
  assert.deepEqual(sim.finish().alerts(), []);
  assert.equal(Deno.readTextFileSync(path), NEWER);
  // If no newer worker has come, the next one delivers rather than loses the alert.
  assert.equal(sim.step().finish().sent("team").length, 1);
  assert.equal(Deno.readTextFileSync(path), NEWER);
  assert.equal(sim.isWorkerRunning, false);
});

Deno.test("a newer state and newer switches are left as they are, and the reason is given", async () => {
  await using server = receiver();
  await using box = sandbox({ channels: { webhook: { url: server.url } } });
  const paths = ["state.json", "switches.json"].map((name) => box.write(`${box.state}/${name}`, NEWER));
  await box.hook("codex", stop("s"));
  await until("the reason", () => box.history().some(({ reason }) => /newer Beckon wrote/.test(reason)));
  await box.settled();
  assert.match((await box.beckon(["mute", "1h"])).stderr, /newer Beckon wrote/);
  assert.deepEqual(paths.map((path) => Deno.readTextFileSync(path)), [NEWER, NEWER]);
  assert.equal([...Deno.readDirSync(`${box.state}/spool`)].length, 1);
});

Deno.test("a field that this Beckon does not know survives in the state", () => {
  using sim = simulator();
  sim.hook("codex", stop("s")).finish().write("state.json", JSON.stringify({ version: 1, ...sim.state, added: 7 }));
  assert.equal(sim.hook("codex", stop("t")).finish().state.added, 7);
});
