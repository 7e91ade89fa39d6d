import assert from "node:assert/strict";
import { machine } from "./support/machine.ts";
import { alert, digest, item } from "./support/messages.ts";

const VOICES = String.raw`[ "$2" != "?" ] || printf '%s\n' 'Ava (Premium)  en_US  # Hello' 'Tingting  zh_CN  # 你好'`;

Deno.test("say gets the first installed voice, and text that holds no command", async () => {
  await using mac = machine("darwin", { channels: { speech: { voice: ["Zoe", "ava"] } } }, { say: VOICES });
  await mac.send(alert({ agent: "claude", summary: "-v [[volm 0]] is set" }));
  assert.deepEqual(mac.calls().at(-1).command, ["say", "-v", "Ava (Premium)", "-f", "-"]);
  assert.equal(mac.calls().at(-1).input, "Claude Code, shop: Approval needed. -v [ [volm 0]] is set");
});

Deno.test("each program speaks in the locale's language", async () => {
  const rows = [
    ["darwin", "say", VOICES, ["-v", "Tingting", "-f", "-"]],
    ["linux", "espeak-ng", "", ["--stdin", "-v", "cmn"]],
    ["linux", "spd-say", "", ["-w", "-l", "zh", "--", "Codex, shop: 需要批准. 允许此操作吗？"]],
  ];
  for (const [os, program, lines, args] of rows) {
    await using box = machine(os, { locale: "zh", channels: { speech: {} } }, { [program]: lines });
    await box.send(alert({ summary: undefined }));
    assert.deepEqual(box.calls().at(-1).command, [program, ...args]);
  }
});

Deno.test("a spoken digest names who waits, and reads out no emoji", async () => {
  await using box = machine("linux", { channels: { speech: {} } }, { "espeak-ng": "" });
  await box.send(digest([item(), item({ agent: "dsh", kind: "failed", folder: "/srv/api" })]));
  assert.equal(box.calls()[0].input, "Beckon: 2 waiting. Codex, shop: Approval needed. dsh, api: Error");
});

Deno.test("two speech channels in two processes never speak at once", async () => {
  const speak = `echo start >> "$HOME/voice"; sleep 0.1; echo end >> "$HOME/voice"`;
  await using box = machine("linux", { channels: { speech: {}, again: { type: "speech" } } }, { "espeak-ng": speak });
  await Promise.all([box.send(alert()), box.send(alert())]);
  assert.equal(Deno.readTextFileSync(`${box.home}/voice`), "start\nend\n".repeat(4));
});

Deno.test("nothing is spoken under BECKON_NO_SOUND, or for an agent whose sound is off", async () => {
  const config = { channels: { speech: {} }, agents: { dsh: { sound: false } } };
  await using box = machine("linux", config, { "espeak-ng": "" });
  const outcomes = await box.send([alert({}, { trials: ["no_sound"] }), alert({ agent: "dsh" }), alert()]);
  assert.deepEqual(outcomes.map(({ status }) => status), ["skipped", "skipped", "sent"]);
  assert.equal(box.calls().length, 1);
});
