// What 0.1.0 stored opens whole: in the readers, in a real worker, and in the commands.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readHistory } from "../../lib/store/history_reader.ts";
import { readSignal } from "../../lib/store/spool_reader.ts";
import { readState } from "../../lib/store/state_file.ts";
import { readSwitches } from "../../lib/store/switches.ts";
import { prompt, stop } from "../support/payloads.ts";
import { receiver, sandbox, until } from "../support/sandbox.ts";
import { filesIn, FROZEN_HOME, FROZEN_STATE, readJson, restoreFrozen } from "./frozen.ts";

const MINUTE = 60_000;
const withoutVersion = ({ version: _version, ...fields }) => fields;
const frozenSessions = () => Object.values(readJson(`${FROZEN_STATE}/state.json`).sessions);
const idOf = (session) => frozenSessions().find(({ id }) => id === session).raises[0].id;

/** The services of the frozen configuration. The channel `busy` asks for a pause while `isBusy()` holds. */
function services(isBusy = () => false) {
  const server = receiver(({ url: { pathname }, json }) => {
    if (pathname === "/") return Response.json({ event: "message", id: "m", sequence_id: json.sequence_id });
    if (pathname.endsWith("/clear")) return Response.json({ event: "message_clear" });
    const busy = pathname === "/busy" && isBusy();
    return new Response("{}", busy ? { status: 429, headers: { "retry-after": "100" } } : {});
  });
  const posted = (channel, type) =>
    server.requests.filter(({ url, json }) => url.pathname === `/${channel}` && json.type === type)
      .flatMap(({ json }) => json.alerts ?? [json]);
  return {
    ...server,
    posted,
    /** The sessions of the alerts that a webhook got, alone or in a digest. */
    got: (channel) => posted(channel, "alert").map(({ session }) => session).sort(),
    takenBack: (channel) => posted(channel, "resolved").map(({ id }) => id),
  };
}

Deno.test("each of 0.1.0's files is read with every field that it has", () => {
  assert.partialDeepStrictEqual(readState(FROZEN_STATE).value, withoutVersion(readJson(`${FROZEN_STATE}/state.json`)));
  const signals = filesIn(`${FROZEN_STATE}/spool`).map((name) => `${FROZEN_STATE}/spool/${name}`);
  assert.equal(signals.length, 15);
  for (const path of signals) assert.partialDeepStrictEqual(readSignal(path).value, withoutVersion(readJson(path)));
  const lines = Deno.readTextFileSync(`${FROZEN_STATE}/history.jsonl`).trim().split("\n");
  assert.deepEqual([...readHistory(FROZEN_STATE)].reverse(), lines.map((line) => JSON.parse(line)));
  assert.partialDeepStrictEqual(readSwitches(FROZEN_STATE), readJson(`${FROZEN_STATE}/switches.json`));
});

Deno.test("a worker carries on from 0.1.0's state", async (t) => {
  let busy = false;
  await using server = services(() => busy);
  await using box = sandbox();
  // By now the mute is over, and the slowest channel is due.
  restoreFrozen(box, { server, age: 11 * MINUTE });
  const before = box.history().length;
  const logged = (type) => box.history().slice(before).filter((entry) => entry.type === type);
  const sessions = (type) => logged(type).map(({ session }) => session).sort();
  await box.beckon(["status"]);
  await until("the backlog", () => server.got("team").length);
  await box.settled();

  await t.step("it delivers what waited, was postponed, was to be tried again or lay in the spool, once", () => {
    const spooled = ["approval", "async", "done", "failed", "manual", "question"].map((name) => `spool-${name}`);
    const sentAtOnce = ["approval", "done", "failed", "in-doubt", "postponed", "question", "sending"];
    assert.deepEqual(server.got("hook"), ["held", "muted", ...spooled]);
    assert.deepEqual(server.got("team"), [...sentAtOnce, "held", "muted", ...spooled].sort());
    assert.deepEqual(server.got("busy"), ["approval", "postponed", "spool-approval"]);
  });

  await t.step("it repeats no send that was in flight, and no line of the history", () => {
    assert.deepEqual(sessions("in_doubt"), ["sending"]);
    assert.ok(!server.got("slow").includes("sending"));
    const again = [...sessions("raised"), ...sessions("ended")].filter((session) => !session.startsWith("spool-"));
    assert.deepEqual(again, []);
  });

  await t.step("it keeps the words of an alert, and the task that was marked", () => {
    const alerts = server.posted("team", "alert");
    const summaryOf = (session) => alerts.find((alert) => alert.session === session).summary;
    assert.match(summaryOf("done"), /Move the tables/);
    assert.match(summaryOf("spool-done"), /Write the notes/);
    assert.match(summaryOf("question"), /Which database\?/);
    assert.match(summaryOf("spool-failed"), /The model is overloaded/);
  });

  await t.step("it takes back what 0.1.0 sent, by the stored receipts", async () => {
    await box.hook("claude", prompt("done"));
    await box.settled();
    assert.deepEqual(server.takenBack("hook"), [idOf("done")]);
    assert.ok(server.requests.some(({ url }) => url.pathname === `/frozen-topic/${idOf("done")}/clear`));
  });

  await t.step("it stores each field of a new alert under the name that 0.1.0 gave it", async () => {
    // These three make the fields that no spooled signal has led to.
    busy = true;
    await box.hook("reasonix", {
      ...stop("new-retry"),
      hook_event_name: "Notification",
      notification_type: "permission_prompt",
    });
    await box.hook("dsh", { session: "new-off", type: "turn/end", data: { reason: { kind: "error" } } });
    box.write(`.claude/sessions/${Deno.pid}.json`, { status: "busy" });
    await box.beckon(["task", "Tidy up"]);
    await box.hook("claude", { ...stop("new-held"), cwd: box.project }, { env: { CLAUDE_PID: String(Deno.pid) } });
    await until("all three", () => logged("retrying").length && sessions("postponed").includes("new-held"));
    const expected = fieldNames(frozenSessions());
    const missing = () => {
      const stored = Object.values(readJson(`${box.state}/state.json`).sessions);
      return [...expected.difference(fieldNames(stored.filter(({ id }) => /^(spool|new)-/.test(id))))];
    };
    await until("every field", () => missing().length === 0, 10_000).catch(() => assert.deepEqual(missing(), []));
  });
});

/** The fields of these sessions, of their raises, and of those raises' origins and deliveries. */
function fieldNames(sessions) {
  const raises = sessions.flatMap(({ raises }) => raises);
  const parts = {
    session: sessions,
    raise: raises,
    origin: raises.map(({ origin }) => origin),
    delivery: raises.flatMap(({ deliveries }) => deliveries),
  };
  const names = Object.entries(parts).flatMap(([part, all]) => all.flatMap(Object.keys).map((key) => `${part}.${key}`));
  return new Set(names);
}

Deno.test("the commands read what 0.1.0 stored", async (t) => {
  await using server = services();
  await using box = sandbox();
  restoreFrozen(box, { server });
  const json = async (...args) => {
    const { stdout, stderr } = await box.beckon([...args, "--json"]);
    assert.equal(stderr, "");
    return JSON.parse(stdout);
  };

  await t.step("why explains an alert that ended, and one that waits for a retry", async () => {
    const why = async (session) => (await box.beckon(["why", idOf(session)])).stdout;
    assert.match(await why("answered"), /It ended at [^]*ntfy: sent at .*taken back[^]*team: cancelled/);
    assert.match(await why("approval"), /Run the tests[^]*busy: .*429/);
  });

  await t.step("status shows the switches, the channels and who waits", async () => {
    const { paused, agents, channels, waiting } = await json("status");
    assert.equal(paused.reason, "muted");
    assert.deepEqual(agents.filter(({ on }) => !on).map(({ agent }) => agent), ["dsh"]);
    assert.deepEqual(channels.map(({ name }) => name).sort(), ["busy", "hook", "ntfy", "refuses", "slow", "team"]);
    for (const session of ["approval", "done", "held", "muted", "question"]) {
      assert.ok(waiting.some(({ id }) => id === idOf(session)), session);
    }
  });

  await t.step("doctor finds each install by its record, and the failing channel in the history", async () => {
    const { findings } = await json("doctor");
    const said = findings.map(({ area, text }) => `${area}: ${text}`).join("\n");
    // The program was not frozen, which only a doctor that has read the record can say.
    for (const agent of ["Codex", "Claude Code", "Reasonix", "dsh"]) {
      assert.match(said, new RegExp(`^${agent}: .*(has been deleted|is gone)`, "m"));
    }
    assert.match(said, /refuses: .*400/);
    assert.doesNotMatch(said, /damaged/);
  });
});

Deno.test("uninstall removes 0.1.0's entries, and leaves each file as it was before them", async () => {
  await using box = sandbox();
  restoreFrozen(box);
  Deno.removeSync(`${box.state}/pending`);
  const { code, stdout, stderr } = await box.beckon(["uninstall", "codex", "claude", "reasonix", "dsh", "--yes"]);
  assert.equal(code, 0, stdout + stderr);
  const theirs = [".claude/settings.json", ".codex/config.toml", ".codex/hooks.json"];
  assert.deepEqual(filesIn(box.home).filter((path) => /^\.(claude|codex|reasonix|dsh)\//.test(path)), theirs);
  for (const path of theirs) {
    const original = Deno.readTextFileSync(`${FROZEN_HOME}/${path}.beckon-backup`);
    assert.equal(Deno.readTextFileSync(`${box.home}/${path}`), original);
  }
  assert.ok(!existsSync(`${box.home}/.local/bin/beckon`));
});
