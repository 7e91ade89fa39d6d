// The hook and the worker as real processes, against a loopback receiver.
import assert from "node:assert/strict";
import { event, prompt, ran, request, stop } from "../support/payloads.ts";
import { receiver, ROOT, sandbox, sleep, until } from "../support/sandbox.ts";

const webhook = (server, delay = 0) => ({ type: "webhook", url: server.url, delay });
const logged = (box, type) => box.history().filter((entry) => entry.type === type);
const times = (count, each) => Promise.all(Array.from({ length: count }, (_, index) => each(index)));

Deno.test("a finished turn is delivered after its delay, taken back on return, and leaves no process", async () => {
  await using server = receiver();
  await using box = sandbox({ channels: { hook: webhook(server, 0.5) } });
  const before = Date.now();
  await box.hook("codex", stop("s1", "Fixed the build.\nDetails follow."));
  await box.settled();
  const [alert, ...others] = server.alerts();
  assert.deepEqual(others, []);
  assert.partialDeepStrictEqual(alert, { agent: "codex", kind: "done", session: "s1", summary: "Fixed the build." });
  assert.ok(server.requests[0].at - before >= 500);

  await box.hook("codex", prompt("s1"));
  await box.settled();
  assert.deepEqual(server.resolved().map(({ id }) => id), [alert.id]);
});

Deno.test("50 sessions that stop at once share one worker, and answering one cancels no other", async () => {
  await using server = receiver();
  // The slow channel keeps the worker there, however far apart a loaded machine starts the hooks.
  await using box = sandbox({ channels: { now: webhook(server), slow: webhook(server, 3600) } });
  await times(50, (index) => box.hook("claude", stop(`s${index}`)));
  await until("50 alerts", () => server.alerts().length >= 50);
  await until("one worker", async () => (await box.workers()).length === 1);
  assert.equal(new Set(server.alerts().map(({ session }) => session)).size, 50);

  await box.hook("claude", prompt("s7"));
  await until("the cancel", () => logged(box, "cancelled").length);
  assert.deepEqual(logged(box, "ended").map(({ session }) => session), ["s7"]);
  await box.script("scripts/clear.ts", ["--all"]);
  await box.settled();
  assert.equal(server.alerts().length, 50);
  assert.equal(logged(box, "cancelled").length, 50);
});

for (const [kind, payload] of [["done", stop("s1")], ["approval", request("s1")]]) {
  Deno.test(`one ${kind} sent 20 times at once is one alert`, async () => {
    await using server = receiver();
    await using box = sandbox({ channels: { hook: webhook(server) }, rate_limit: 0 });
    await times(20, () => box.hook("codex", payload));
    await box.settled();
    assert.deepEqual(server.alerts().map((alert) => alert.kind), [kind]);
  });
}

Deno.test("a cancel that overtakes its alert's hook still cancels it", async () => {
  await using server = receiver();
  await using box = sandbox({ channels: { hook: webhook(server) } });
  await box.hook("codex", prompt("warm"));
  const slow = box.spawn([Deno.execPath(), "run", "-A", `${ROOT}scripts/hook.ts`, "codex"]);
  await sleep(1000);
  await box.hook("codex", ran("s1"));
  await slow.finish(JSON.stringify(request("s1")));
  await box.settled();
  assert.equal(logged(box, "cancelled").length, 1);
  assert.deepEqual(server.requests, []);
});

Deno.test("done is delivered once after the hook's process group gets SIGHUP", {
  ignore: Deno.build.os === "windows",
}, async () => {
  await using server = receiver();
  await using box = sandbox({ channels: { hook: webhook(server, 1) } });
  const script = '"$0" run -A "$1" claude; kill -HUP 0';
  const shell = box.spawn(["sh", "-c", script, Deno.execPath(), `${ROOT}scripts/hook.ts`], { detached: true });
  assert.equal((await shell.finish(JSON.stringify(stop("s1")))).signal, "SIGHUP");
  await box.hook("claude", event("s1", "SessionEnd", { reason: "other" }));
  await box.settled();
  assert.equal(server.alerts().length, 1);
});

Deno.test("a server that never answers delays no other channel", async () => {
  const release = Promise.withResolvers();
  await using hung = receiver(() => release.promise);
  await using server = receiver();
  await using box = sandbox({ channels: { hung: { ...webhook(hung), timeout: 60 }, hook: webhook(server, 0.3) } });
  await box.hook("codex", stop("s1"));
  await until("the other channel", () => server.alerts().length && hung.alerts().length);
  assert.deepEqual(logged(box, "failed"), []);
  release.resolve(new Response("{}"));
});

Deno.test("clear takes a session from --session, from its short form, or from a payload", async () => {
  await using server = receiver();
  await using box = sandbox({ channels: { hook: webhook(server, 3600) } });
  for (const session of ["s1", "s10", "019eabcd-77", "s3"]) await box.hook("codex", stop(session));
  const clear = (args, input) => box.script("scripts/clear.ts", args, { input });
  assert.match((await clear([], "{ cut off")).stderr, /Nothing was cleared/);
  assert.equal((await clear(["--sesion", "s10"])).code, 0);
  await clear(["--session", "s1"]);
  await clear(["--session", "019eabcd"]);
  await clear([], JSON.stringify(prompt("s3")));
  await until("three ends", () => logged(box, "ended").length >= 3);
  assert.deepEqual(logged(box, "ended").map(({ session }) => session), ["s1", "019eabcd-77", "s3"]);
});

Deno.test("a dry run belongs to the session whose hook saw it", async () => {
  await using server = receiver();
  await using box = sandbox({ channels: { hook: webhook(server, 1) } });
  await box.hook("codex", stop("dry"), { env: { AI_NOTIFY_DRY_RUN: "1" } });
  await box.hook("codex", stop("real"));
  await box.settled();
  assert.deepEqual(server.alerts().map(({ session }) => session), ["real"]);
  assert.match(logged(box, "skipped")[0].reason, /dry run/);
});

Deno.test("a task marker is used once, and gives the summary", async () => {
  await using server = receiver();
  await using box = sandbox({ channels: { hook: webhook(server) }, completion: "task", rate_limit: 0 });
  const turn = async (message) => {
    await box.hook("claude", prompt("s1"));
    await box.hook("claude", { ...stop("s1", message), cwd: box.project });
    await box.settled();
  };
  await turn("An answer to a question.");
  await box.beckon(["task", "Migrate the shop"]);
  await turn("First.");
  await turn("Second.");
  box.write(".claude/last-task.txt", "\ufeffShip the release\r\nNotes");
  await turn("Third.");
  assert.deepEqual(server.alerts().map(({ summary }) => summary), ["Migrate the shop", "Ship the release"]);
});
