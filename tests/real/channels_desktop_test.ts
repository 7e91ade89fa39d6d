import assert from "node:assert/strict";
import { AWKWARD } from "../channels/support/messages.ts";
import { prompt, stop } from "../support/payloads.ts";
import { sandbox } from "../support/sandbox.ts";
import { desktop } from "./rig/desktop.ts";
import { debian } from "./rig/parts.ts";

const CONFIG = { channels: { desktop: { delay: 0 } } };

for (const [program, closes] of [["gdbus", true], ["busctl", true], ["notify-send", false]]) {
  Deno.test(`dunst through ${program}: text that looks like markup is shown with our icon${closes ? ", and closed" : ""}`, async () => {
    await debian("systemd");
    await using screen = await desktop();
    await using box = sandbox(CONFIG);
    Deno.mkdirSync(`${box.home}/bin`);
    Deno.symlinkSync(`/usr/bin/${program}`, `${box.home}/bin/${program}`);
    Object.assign(box.env, screen.env, { PATH: `${box.home}/bin`, LANG: "C" });
    await box.hook("codex", stop("s1", `修 "${AWKWARD}"`));
    await box.settled();
    assert.equal(await screen.displayed(), 1, JSON.stringify(box.history()));

    await box.hook("codex", prompt("s1"));
    await box.settled();
    assert.equal(await screen.displayed(), closes ? 0 : 1);
    const [banner] = await screen.banners();
    assert.partialDeepStrictEqual(banner, {
      app: "Beckon",
      title: "Codex · Task complete ✅",
      body: String.raw`[shop] 修 "- C++ 100% R&amp;D [wip &lt;b&gt; @everyone &lt;!channel&gt; C:\new"`,
      icon: `${box.state}/icons/beckon.svg`,
    });
  });
}

Deno.test("a session with no notification daemon logs a failure", async () => {
  await using screen = await desktop({ daemon: false });
  await using box = sandbox(CONFIG);
  Object.assign(box.env, screen.env);
  await box.hook("codex", stop("s1"));
  await box.settled();
  assert.match(box.history().find(({ type }) => type === "failed").reason, /org\.freedesktop\.Notifications/);
});
