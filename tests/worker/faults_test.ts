// Whatever happens to the worker and its files, the agent is not disturbed and Beckon recovers by itself.
import assert from "node:assert/strict";
import { prompt, ran, stop } from "../support/payloads.ts";
import { receiver, sandbox, until } from "../support/sandbox.ts";

const config = (server, delay = 0) => ({ channels: { webhook: { url: server.url, delay, timeout: 60 } } });
const sessions = (server) => server.alerts().map(({ session }) => session);
const logged = (box, type) => box.history().filter((entry) => entry.type === type);
const posix = { ignore: Deno.build.os === "windows" };

async function killWorker(box) {
  for (const pid of await box.workers()) Deno.kill(pid, "SIGKILL");
  await box.settled();
}

/** Raises an alert that waits for an hour, and returns when the worker has saved it. */
async function waitingAlert(box, session) {
  await box.hook("codex", stop(session));
  await until(
    "the worker to take it",
    () => logged(box, "raised").length && ![...Deno.readDirSync(`${box.state}/spool`)].length,
  );
}

Deno.test("a worker that is killed while it waits is replaced by any hook", posix, async () => {
  await using server = receiver();
  await using box = sandbox(config(server, 3600));
  await waitingAlert(box, "s");
  await killWorker(box);
  box.configure(config(server));
  await box.hook("claude", ran("another"));
  await box.settled();
  assert.deepEqual(sessions(server), ["s"]);
});

Deno.test("a send in flight at a kill is never repeated, and why says that it is in doubt", posix, async () => {
  const release = Promise.withResolvers();
  await using server = receiver(() => release.promise.then(() => new Response("{}")));
  await using box = sandbox(config(server));
  await box.hook("codex", stop("s"));
  await until("the send", () => server.requests.length);
  await killWorker(box);
  release.resolve();
  await box.beckon(["status"]);
  await box.settled();
  assert.deepEqual(sessions(server), ["s"]);
  assert.match((await box.beckon(["why"])).stdout, /webhook.*in doubt/);
});

Deno.test("a damaged state or spool file is set aside and logged, and the next alert goes out", async () => {
  await using server = receiver();
  await using box = sandbox(config(server));
  box.write(`${box.state}/state.json`, '{"version":1,"sessions":{"a":7}');
  box.write(`${box.state}/spool/1-1-1.json`, "\0\0\0");
  box.write(`${box.state}/spool/1-1-2.json`, { version: 1, agent: "codex", session: "s", at: 1, raises: [null] });
  box.write(`${box.state}/switches.json`, "null");
  await box.hook("codex", stop("s"));
  await until("the alert", () => server.alerts().length);
  await box.settled();
  assert.match(
    logged(box, "note").map(({ reason }) => reason).join(),
    /state file was damaged.*damaged file in the spool/,
  );
  assert.ok(Deno.statSync(`${box.state}/state.json.damaged`).isFile);
  assert.deepEqual([...Deno.readDirSync(`${box.state}/spool`)], []);
});

Deno.test("an alert outlives the deletion of the state folder, and is sent once", posix, async () => {
  await using server = receiver();
  await using box = sandbox(config(server, 3600));
  await waitingAlert(box, "before");
  Deno.renameSync(box.state, `${box.home}/deleted`);
  await until("the folder to come back", () => logged(box, "note").length);
  await box.hook("codex", stop("after"));
  box.configure(config(server));
  await box.settled();
  assert.deepEqual(sessions(server).sort(), ["after", "before"]);
});

Deno.test("a configuration that is edited while alerts wait applies to them, and a broken one loses none", async () => {
  await using server = receiver();
  await using box = sandbox(config(server, 3600));
  await waitingAlert(box, "kept");
  box.configure('{ "channels": { "webhook": ');
  await until("the fault to be reported", async () => {
    await box.hook("codex", stop("answered", `${Math.random()}`));
    return logged(box, "note").some(({ reason }) => reason.includes("notify.json"));
  });
  await box.hook("codex", prompt("answered"));
  box.configure(config(server));
  await until("the alert", () => server.alerts().length);
  await box.settled();
  assert.deepEqual(sessions(server), ["kept"]);
});

Deno.test("a broken configuration, and a channel that keeps failing, are each reported once on the desktop", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  await using server = receiver(() => new Response("Bad token", { status: 401 }));
  await using box = sandbox({ channels: { ...config(server).channels, ntfy: {} } });
  Deno.chmodSync(box.write("bin/notify-send", '#!/bin/sh\necho $* >> "$HOME/banners"; echo 1'), 0o755);
  box.env.PATH = `${box.home}/bin:${box.env.PATH}`;
  box.env.WAYLAND_DISPLAY = `${box.home}/no-compositor`;
  for (let turn = 0; turn < 5; turn++) await box.hook("codex", stop(`s${turn}`));
  await box.settled();
  const banners = Deno.readTextFileSync(`${box.home}/banners`).trim().split("\n");
  assert.equal(banners.length, 2);
  assert.match(banners[0], /ntfy.*topic/);
  assert.match(banners[1], /webhook keeps failing.*Bad token/);
});

Deno.test("a command that hangs is killed together with what it started", posix, async () => {
  const run = ["sh", "-c", 'sleep 600 & echo $! > "$HOME/child"; wait'];
  await using box = sandbox({ channels: { command: { run, timeout: 1 } } });
  await box.hook("codex", stop("s"));
  await box.settled();
  assert.match(logged(box, "in_doubt")[0].reason, /hung/);
  const child = Deno.readTextFileSync(`${box.home}/child`).trim();
  await until("its child to go", async () => !/^[^Z]/.test((await box.run(["ps", "-o", "stat=", "-p", child])).stdout));
});
