import assert from "node:assert/strict";
import { appendHistory, historyFile } from "../../lib/store/history.ts";
import { prompt, stop } from "../support/payloads.ts";
import { receiver, ROOT, sandbox, until } from "../support/sandbox.ts";

const tiers = ({ url }) => ({ now: { type: "webhook", url }, later: { type: "webhook", url, delay: 300 } });
const text = async (box, ...args) => (await box.beckon(args)).stdout;
const json = async (box, ...args) => JSON.parse(await text(box, ...args, "--json"));
const logged = (box, type) => until(`a ${type} entry`, () => box.history().find((entry) => entry.type === type));

Deno.test("status, why and log follow an alert from its raising to its end", async () => {
  await using server = receiver();
  await using refuser = receiver(() => Response.json({ errcode: 310000, errmsg: "keywords not in content" }));
  await using box = sandbox({ channels: { ...tiers(server), dingtalk: { webhook: refuser.url, delay: 0 } } });
  assert.equal(await json(box, "why"), null);
  await box.hook("codex", stop("s1", "Great!\n\n**Moved** the tables."));
  const { id } = await logged(box, "sent");
  await logged(box, "failed");

  const { waiting: [alert, ...others] } = await json(box, "status");
  assert.deepEqual([alert.id, alert.project, alert.summary, others], [id, "shop", "Moved the tables.", []]);
  assert.deepEqual(alert.next.map((next) => [next.channel, Math.round(next.due_at - alert.raised_at)]), [[
    "later",
    300_000,
  ]]);
  assert.match(await text(box, "status"), /^\w{6} +done .* Codex +\[shop\] Moved the tables/);
  const open = await text(box, "why");
  assert.match(open, /still open/);
  assert.match(open, /dingtalk: refused at [\d: -]+: .*keywords not in content/);
  assert.match(open, /later: due at/);

  await box.hook("codex", prompt("s1"));
  await box.settled();
  const ended = await text(box, "why", id.slice(0, 6));
  assert.match(ended, /now: sent at [\d: -]+; then taken back/);
  assert.match(ended, /later: cancelled at [\d: -]+, you sent a prompt after/);
  const fates = (await json(box, "why")).channels.map(({ channel, fate }) => `${channel} ${fate}`);
  assert.deepEqual(fates.sort(), ["dingtalk failed", "later cancelled", "now withdrawn"]);
  assert.match(await text(box, "status"), /Nobody is waiting/);
  assert.match(await text(box, "log"), new RegExp(`${id.slice(0, 6)}  later: cancelled`));
  assert.equal((await box.beckon(["why", "no-such-id"])).code, 1);
});

Deno.test("why explains the last alert, not the last entry or a notice, and its text stays text", async () => {
  await using box = sandbox();
  const hostile = "a\x1b]0;title\x07\x9b2J\u202e\nb";
  const about = (id, kind, type, more) => ({ at: 1000, id, kind, type, agent: "claude", ...more });
  appendHistory(box.state, [
    about("old", "done", "raised"),
    about("new", "approval", "raised", { summary: hostile, project: hostile, agent: hostile }),
    about("new", "approval", "failed", { channel: hostile, reason: hostile }),
    about("old", "done", "sent", { channel: "ntfy" }),
    about("tool", "tool_done", "raised"),
  ]);
  assert.equal((await json(box, "why")).summary, hostile);
  assert.deepEqual((await json(box, "why", "ol")).channels.map(({ fate }) => fate), ["sent"]);
  for (const args of [["why"], ["log"], ["why", "--json"], ["log", "--json"]]) {
    const output = await text(box, ...args);
    assert.match(output, /0;title/);
    assert.doesNotMatch(output.replaceAll("\n", ""), /[\p{Cc}\u202e]/u);
  }
});

Deno.test("log takes the last entries, passes over damage, and follows across a rotation", async () => {
  await using box = sandbox();
  const note = (reason) => appendHistory(box.state, [{ at: Date.now(), type: "note", reason }]);
  note("one");
  Deno.writeTextFileSync(historyFile(box.state), "{ damaged\n", { append: true });
  ["two", "three"].forEach(note);
  const reasons = (lines) => lines.split("\n").slice(0, -1).map((line) => JSON.parse(line).reason);
  assert.deepEqual(reasons(await text(box, "log", "-n3", "--json")), ["one", "two", "three"]);

  const args = ["run", "-A", `${ROOT}scripts/main.ts`, "log", "-f", "-n", "1", "--json"];
  const child = new Deno.Command(Deno.execPath(), { args, clearEnv: true, env: box.env, stdout: "piped" }).spawn();
  let output = "";
  const reading = child.stdout.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (chunk) => void (output += chunk) }));
  try {
    await until("the first entry", () => output);
    note("four");
    Deno.renameSync(historyFile(box.state), `${historyFile(box.state)}.1`);
    note("five");
    await until("the last entry", () => output.includes("five"));
    assert.deepEqual(reasons(output), ["three", "four", "five"]);
  } finally {
    child.kill();
    await Promise.all([reading, child.status]);
  }
});

Deno.test("off voids what is queued, and on for one agent leaves the others off", async () => {
  await using server = receiver();
  await using box = sandbox({ channels: { later: tiers(server).later } });
  await box.beckon(["notify", "failed", "The", "build", "broke"]);
  assert.equal((await logged(box, "raised")).summary, "The build broke");
  await box.beckon(["off"]);
  await box.settled();
  assert.match(await text(box, "why"), /later: cancelled at .*switched off/);
  assert.match(await text(box, "status"), /^Alerts are off/m);
  await box.beckon(["on", "claude"]);
  assert.deepEqual((await json(box, "status")).agents.filter(({ on }) => on).map(({ agent }) => agent), ["claude"]);
  assert.deepEqual(server.requests, []);
});

Deno.test("mute holds an alert until it ends, and status and why say so", async () => {
  await using server = receiver();
  await using box = sandbox({ channels: { now: tiers(server).now } });
  assert.equal((await box.beckon(["mute", "30"])).code, 2);
  assert.match(await text(box, "mute", "1", "hour"), /^Muted for 1 h, until/);
  await box.beckon(["notify", "waiting", "Which one?", "--agent", "deploy"]);
  await logged(box, "postponed");
  assert.match(await text(box, "status"), /^Alerts are muted until/m);
  assert.match(await text(box, "why"), /now: held: muted/);
  assert.deepEqual(server.requests, []);
  await box.beckon(["mute", "off"]);
  const { agent, kind, summary } = await until("the alert", () => server.alerts()[0]);
  assert.deepEqual([agent, kind, summary], ["deploy", "question", "Which one?"]);
});

Deno.test("task marks the project, and status shows a staged trial", async () => {
  await using server = receiver();
  await using box = sandbox({ completion: "task", channels: { now: tiers(server).now } });
  await box.beckon(["task", "Move", "the", "tables"]);
  await box.hook("codex", { ...stop("s1"), cwd: box.project }, { env: { AI_NOTIFY_DRY_RUN: "1" } });
  assert.equal((await logged(box, "raised")).summary, "Move the tables");
  assert.match(await text(box, "status"), /Codex .*BECKON_DRY_RUN/);
});

Deno.test("status names a project as its messages do: redacted, and a home as ~", async () => {
  await using server = receiver();
  await using box = sandbox({ channels: { later: tiers(server).later } });
  await box.hook("codex", { ...stop("s1"), cwd: box.home });
  await box.hook("codex", { ...stop("s2"), cwd: `/srv/ghp_${"a1B2".repeat(9)}` });
  assert.deepEqual((await json(box, "status")).waiting.map(({ project }) => project), ["~", "[redacted]"]);
});

Deno.test("why says that when: away had no effect where the idle time is unknown", async () => {
  await using server = receiver();
  await using box = sandbox({ channels: { now: { ...tiers(server).now, when: "away" } } });
  await box.hook("codex", stop("s1"));
  await logged(box, "sent");
  assert.match(await text(box, "why"), /now: .*"away" had no effect, because the idle time is unknown/);
});

Deno.test("a message that was only handed over is not called sent", async () => {
  await using box = sandbox();
  const about = { at: Date.now(), id: "abc", kind: "done", agent: "Script" };
  const handedOver = { ...about, type: "sent", channel: "terminal", unconfirmed: "the terminal does not say" };
  appendHistory(box.state, [{ ...about, type: "raised" }, handedOver]);
  assert.match(await text(box, "why"), /terminal: handed over at [\d: -]+ \(the terminal does not say\)/);
  assert.match(await text(box, "log"), /terminal: handed over$/m);
});
