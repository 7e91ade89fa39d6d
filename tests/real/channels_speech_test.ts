import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { stop } from "../support/payloads.ts";
import { sandbox } from "../support/sandbox.ts";
import { debian } from "./rig/parts.ts";

/** A sandbox with espeak-ng as its only voice, and `device` as its ALSA sound card. */
async function speaking(config, device) {
  await debian("espeak-ng");
  const box = sandbox(config);
  // A card takes time to play, and notes when it does. espeak-ng also opens it once and plays nothing.
  const card = `#!/bin/sh
    PATH=/usr/bin:/bin; cd "$HOME"; cat > $$; [ -s $$ ] || exit
    echo start >> played; mv $$ audio; sleep 0.5; echo end >> played`;
  Deno.chmodSync(box.write("bin/card", card), 0o755);
  Deno.mkdirSync(`${box.home}/audio`);
  Deno.symlinkSync("/usr/bin/espeak-ng", `${box.home}/bin/espeak-ng`);
  box.write(".asoundrc", `pcm.!default { ${device} }`);
  Object.assign(box.env, { PATH: `${box.home}/bin`, PULSE_SERVER: `unix:${box.home}/none` });
  return box;
}

const RECORDER = 'type file; slave.pcm null; format raw; file "|card"';

/** The seconds of each recording that are louder than silence. */
function loudSeconds(box) {
  return [...Deno.readDirSync(`${box.home}/audio`)].map(({ name }) => {
    const audio = Buffer.from(Deno.readFileSync(`${box.home}/audio/${name}`));
    let loud = 0;
    for (let at = 0; at + 1 < audio.length; at += 2) if (Math.abs(audio.readInt16LE(at)) > 500) loud++;
    return loud / 22_050;
  });
}

Deno.test("espeak-ng: two sessions on two speech channels are all heard, and never overlap", async () => {
  const channels = { speech: { delay: 0 }, again: { type: "speech", delay: 0, voice: ["nobody", "en-us"] } };
  await using box = await speaking({ channels }, RECORDER);
  await Promise.all([box.hook("codex", stop("s1")), box.hook("claude", stop("s2"))]);
  await box.settled();
  assert.equal(Deno.readTextFileSync(`${box.home}/played`), "start\nend\n".repeat(4));
  assert.deepEqual(loudSeconds(box).map((seconds) => seconds > 0.5), [true, true, true, true]);
});

for (const locale of ["ko", "zh"]) {
  Deno.test(`espeak-ng: it has the voice that is asked for in ${locale}`, async () => {
    await using box = await speaking({ locale, channels: { speech: { delay: 0 } } }, RECORDER);
    await box.hook("codex", stop("s1", ""));
    await box.settled();
    assert.ok(loudSeconds(box)[0] > 0.5);
  });
}

Deno.test("espeak-ng: with no sound card the delivery fails, although it exits with 0", async () => {
  await using box = await speaking({ channels: { speech: { delay: 0 } } }, "type hw; card nothing");
  await box.hook("codex", stop("s1"));
  await box.settled();
  assert.match(box.history().find(({ type }) => type === "failed").reason, /espeak-ng failed: error/);
});
