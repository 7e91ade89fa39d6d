import assert from "node:assert/strict";
import { AWKWARD } from "../channels/support/messages.ts";
import { prompt, stop } from "../support/payloads.ts";
import { sandbox, until } from "../support/sandbox.ts";
import { desktop } from "./rig/desktop.ts";

const CONFIG = { channels: { desktop: { delay: 0 } } };

async function shown(box, screen) {
  Object.assign(box.env, screen.env);
  await box.hook("codex", stop("s1", `修 "${AWKWARD}"`));
  await until("the banner", () => box.history().some(({ type }) => type === "sent"));
  assert.equal(await screen.displayed(), 1);
}

Deno.test("dunst: text that looks like markup is shown with our icon, and closed", async () => {
  await using screen = await desktop();
  await using box = sandbox(CONFIG);
  await shown(box, screen);
  await box.hook("codex", prompt("s1"));
  await box.settled();
  assert.equal(await screen.displayed(), 0);
  const [banner] = await screen.banners();
  assert.partialDeepStrictEqual(banner, {
    app: "Beckon",
    title: "Codex · Task complete ✅",
    icon: `${box.state}/icons/beckon.svg`,
  });
  assert.ok(banner.body.includes(String.raw`修 "- C++ 100% R&amp;D [wip &lt;b&gt; @everyone &lt;!channel&gt; C:\new"`));
});

Deno.test("after the daemon has restarted, an old banner's id closes no other program's", async () => {
  await using screen = await desktop();
  await using box = sandbox(CONFIG);
  await shown(box, screen);
  await screen.restartDaemon();
  // With its banner gone, the worker has nothing to listen for.
  await box.settled();
  const id = await screen.call("notify-send", "--print-id", "Your calendar");
  assert.match(Deno.readTextFileSync(`${box.state}/state.json`), new RegExp(`"id":"${id.trim()}"`));
  await box.hook("codex", prompt("s1"));
  await until("the alert to end", () => box.history().some(({ type }) => type === "ended"));
  await box.settled();
  assert.equal(await screen.displayed(), 1);
});

Deno.test("a session with no notification daemon logs a failure", async () => {
  await using screen = await desktop({ daemon: false });
  await using box = sandbox(CONFIG);
  Object.assign(box.env, screen.env);
  await box.hook("codex", stop("s1"));
  await box.settled();
  assert.match(box.history().find(({ type }) => type === "failed").reason, /org\.freedesktop\.Notifications/);
});
