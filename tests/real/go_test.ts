// Going back to a session, by a click on its banner and by `beckon go`, with the installed copy.
import assert from "node:assert/strict";
import { shellLine } from "../../lib/base/shell.ts";
import { request, stop } from "../support/payloads.ts";
import { ROOT, sleep, until } from "../support/sandbox.ts";
import { office } from "./rig/office.ts";

// dunst's own buttons, and banners that expire sooner than they do by default.
const dunstrc = "[urgency_low]\ntimeout = 5\n[urgency_normal]\ntimeout = 1\n";

Deno.test("going back", async (t) => {
  await using place = await office({ channels: { desktop: { delay: 0 } }, watching: 0, rate_limit: 0 }, { dunstrc });
  const { box, screen, person, beckon } = place;
  const [shown, hidden, third] = [await place.agent(), await place.agent(), await place.agent()];
  const window = await person.xterm(shown.attach, ["-title", "project"]);
  await window.moveToDesktop(2);
  const decoy = await person.xterm(["cat"], ["-title", "project"]);
  const inFront = (agent) => until("the pane to be in front", async () => await window.isActive() && agent.isShown());
  async function click(button) {
    await screen.pointAtBanner();
    await screen.call("xdotool", "click", button);
  }
  let approval;

  await t.step("a request's banner stays, and its click reaches another session on another desktop", async () => {
    approval = await hidden.raise(request("hidden"));
    await sleep(2000);
    assert.ok(await decoy.isActive());
    await click("2");
    await inFront(hidden);
  });

  await t.step("dismissing a banner goes nowhere, and the listener leaves with the last banner", async () => {
    await decoy.focus();
    await third.raise(request("third"));
    assert.equal((await box.workers()).length, 1);
    await click("1");
    await box.settled();
    assert.ok(await decoy.isActive() && await hidden.isShown());
  });

  await t.step("`go` takes the oldest request, and then walks through the rest in silence", async () => {
    await shown.raise(stop("shown"));
    for (const agent of [hidden, third, shown, hidden]) {
      assert.partialDeepStrictEqual(await beckon("go"), { code: 0, stdout: "", stderr: "" });
      await inFront(agent);
    }
  });

  await t.step("`go ID` says how to attach when no client is, and refuses an unknown id", async () => {
    await window.close();
    await until("the client to leave", async () => !await hidden.isShown());
    const { code, stdout } = await beckon("go", approval.slice(0, 6));
    assert.equal(code, 1);
    assert.match(
      stdout,
      /approval needed in project .* is in tmux 1:0\.0\. Open it with: tmux .* attach-session -t '%1'\n$/,
    );
    assert.match((await beckon("go", "nosuch")).stderr, /No waiting alert has the id "nosuch"/);
  });

  await t.step("`go ID` gives the command that resumes a session with no terminal", async () => {
    // Its agent is a shell with no terminal, whatever terminal the tests run in.
    const hook = shellLine([Deno.execPath(), "run", "-A", `${ROOT}scripts/hook.ts`, "codex"]);
    await box.run(["sh", "-c", `${hook}; true`], { input: JSON.stringify(stop("019e-thread")), group: true });
    const { id } = await until("the alert", () => box.history().find(({ session }) => session === "019e-thread"));
    const { code, stdout } = await beckon("go", id);
    assert.equal(code, 1);
    assert.match(stdout, /Resume it with: cd \/work\/shop && codex resume 019e-thread\n$/);
  });
});
