// Channels behind the real hook and worker.
import assert from "node:assert/strict";
import { readIfThere } from "../../lib/base/files.ts";
import { stop } from "../support/payloads.ts";
import { receiver, until } from "../support/sandbox.ts";
import { machine } from "./support/machine.ts";
import { KEY, SERVICES } from "./support/services.ts";

const failures = (box) => box.history().filter(({ type }) => type === "failed" || type === "in_doubt");

function* filesIn(folder) {
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    yield* isDirectory ? filesIn(`${folder}/${name}`) : [`${folder}/${name}`];
  }
}

Deno.test("no secret reaches a message, a voice, an argument list or the state", async () => {
  using rude = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  await using server = receiver();
  const channels = {
    telegram: { ...SERVICES.telegram.settings(`http://127.0.0.1:${rude.addr.port}`), delay: 0 },
    webhook: SERVICES.webhook.settings(server.url),
    desktop: { delay: 0 },
    speech: { delay: 0 },
  };
  await using box = machine("linux", { channels }, { "notify-send": "", osascript: "", "espeak-ng": "", say: "" });
  await box.hook("codex", stop("s1", "Set OPENAI_API_KEY=hunter2hunter2 and postgres://app:swordfish@db/x"));
  const connection = await rude.accept();
  await connection.read(new Uint8Array(65_536));
  connection.close();
  await box.settled();

  assert.match(failures(box)[0].reason, /connection .* broke/);
  assert.equal(box.calls().filter((call) => JSON.stringify(call).includes("OPENAI_API_KEY")).length, 2);
  const everything = [server.requests[0].text, JSON.stringify(box.calls()), ...filesIn(box.state).map(readIfThere)];
  assert.doesNotMatch(everything.join(), RegExp(`hunter2|swordfish|${KEY}`));
});

Deno.test("neither the agent nor another channel waits for a voice that goes on", async () => {
  await using server = receiver();
  const speak = `while [ -d "$HOME" ] && [ ! -e "$HOME/enough" ]; do sleep 0.05; done`;
  const channels = { speech: { delay: 0 }, webhook: { url: server.url, delay: 0.3 } };
  await using box = machine("linux", { channels }, { "espeak-ng": speak, say: speak });
  await box.hook("codex", stop("s1"));
  await until("the voice", () => box.calls().length);
  await box.hook("codex", stop("s2"));
  await until("both alerts", () => server.alerts().length === 2);
  assert.equal(box.calls().length, 1);

  box.write("enough", "");
  await box.settled();
  assert.equal(box.calls().length, 2);
});

Deno.test("a refusal inside HTTP 200 and a 301 are logged with the reason", async () => {
  await using robot = receiver(() => Response.json({ errcode: 310000, errmsg: "keywords not in content" }));
  await using moved = receiver(() => new Response(null, { status: 301, headers: { location: robot.url } }));
  const channels = { dingtalk: { webhook: robot.url, delay: 0 }, webhook: { url: moved.url } };
  await using box = machine("linux", { channels }, {});
  await box.hook("codex", stop("s1"));
  await box.settled();
  const reasons = Object.fromEntries(failures(box).map(({ channel, reason }) => [channel, reason]));
  assert.match(reasons.dingtalk, /keywords not in content \(310000\)/);
  assert.match(reasons.webhook, /HTTP 301/);
  assert.equal(robot.requests.length, 1);
});

Deno.test("in WSL with no Windows folders on PATH, the failure is logged with its fix", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  await using box = machine("linux", { channels: { desktop: { delay: 0 } } }, {});
  box.env.WSL_DISTRO_NAME = "Debian";
  await box.hook("codex", stop("s1"));
  await box.settled();
  assert.match(failures(box)[0].reason, /beckon\.exe, which is not on PATH: add the folder/);
});
