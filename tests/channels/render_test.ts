import assert from "node:assert/strict";
import { userHome } from "../../lib/base/env.ts";
import { longBody, render } from "../../lib/message/render.ts";
import { ALERT_KINDS, NOTICE_KINDS } from "../../lib/model/kinds.ts";
import { receiver } from "../support/sandbox.ts";
import { alert, channel, digest, item } from "./support/messages.ts";
import { SERVICES } from "./support/services.ts";

const KINDS = [...ALERT_KINDS, ...NOTICE_KINDS];

function words(message, { locale = "en", privacy = "normal", template = undefined, max = 1024 } = {}) {
  const events = Object.fromEntries(KINDS.map((kind) => [kind, { enabled: true, message: template }]));
  return render(message, { config: { locale, privacy }, events, limit: { max, unit: "characters" }, escape: String });
}

const END = `…${item().session.slice(-6)}`;
const QUESTION = { kind: "question", summary: "Which database?", questions: 2, options: ["Postgres", "SQLite"] };

Deno.test("the short body holds what a person needs to decide whether to come", () => {
  const rows = [
    [{ tool: "Bash" }, "[shop] Run the migration · Bash"],
    [{ name: "checkout", role: "explorer" }, "[shop: checkout (explorer)] Run the migration"],
    [QUESTION, "[shop] Which database? · Postgres / SQLite · Questions: 2 · Session " + END],
    [{ summary: undefined, subject: "command" }, "[shop] Allow this terminal command?"],
    [{ summary: undefined, subject: "file" }, "[shop] Allow this file change?"],
    [{ kind: "done", summary: "Up", shells: 1 }, "[shop] Up · 1 background shell still running"],
    [{ age: 15_000 }, "[shop] Run the migration · asked 15 s ago"],
    [{ age: 301_000 }, "[shop] Run the migration · asked 5 min ago"],
    [{ age: 100 * 60_000 }, "[shop] Run the migration · asked 1 h 40 min ago"],
    [{ kind: "done", summary: "Up", age: 8 * 3_600_000 }, "[shop] Up · 8 h ago"],
    [{ folder: "D:\\项目\\café\\" }, "[café] Run the migration"],
    [{ folder: "/srv/example.com/site" }, "[site] Run the migration"],
    [{ folder: "/home/zoe" }, "[~] Run the migration"],
    [{ folder: undefined }, "Run the migration"],
  ];
  for (const [fields, short] of rows) assert.equal(words(alert(fields)).short, short);
});

Deno.test("the long body of a question has its options and the end of the session's id", () => {
  const body = longBody(words(alert({ ...QUESTION, model: "gpt-5", folder: `${userHome()}/code/shop` })));
  const fields = `Project: shop\nEvent: Reply needed\nQuestions: 2\nOptions: Postgres / SQLite\nSession: ${END}`;
  assert.equal(body, `Which database?\n\n${fields}\n\ngpt-5 · ~/code/shop · ${Deno.hostname()}`);
});

Deno.test("every kind has its own title and summary in every locale", () => {
  const all = ["en", "ko", "zh"].flatMap((locale) =>
    KINDS.map((kind) => words(alert({ kind, summary: undefined }), { locale }))
  );
  assert.equal(new Set(all.flatMap(({ title, summary }) => [title, summary])).size, KINDS.length * 6);
  assert.equal(words(alert({ agent: "claude", kind: "idle" })).title, "Claude Code · Awaiting response ⏳");
});

Deno.test("a template is filled once, so the agent's text is not read as one", () => {
  const template = "{{agent}}/{{ project }}/{{toolName}}: {{summary}} {{other}}";
  const { summary } = words(alert({ tool: "Bash", summary: "$& {{project}}" }), { template });
  assert.equal(summary, "Codex/shop/Bash: $& {{project}} {{other}}");
});

Deno.test("minimal privacy leaves the agent's words out of every part, templates and digests included", () => {
  for (const message of [alert(QUESTION), digest([item(QUESTION)])]) {
    const options = { template: "{{summary}} {{question}} {{description}}" };
    assert.match(JSON.stringify(words(message, options)), /database/);
    assert.doesNotMatch(JSON.stringify(words(message, { ...options, privacy: "minimal" })), /database|Postgres/);
  }
});

Deno.test("names and folders are redacted, and hold no control character", () => {
  const name = "ghp_" + "a1B2".repeat(9) + "\x1b]0;x\x07\x9c\n";
  const fields = { ...QUESTION, name, role: name, tool: name, model: name, agent: name, options: [name] };
  for (const folder of [`/srv/${name}`, "/home/zoe/shop", "C:\\Users\\zoe\\shop"]) {
    for (const message of [alert({ ...fields, folder }), digest([item({ ...fields, folder })])]) {
      assert.doesNotMatch(JSON.stringify(words(message)), /a1B2|zoe|\\u00|\x9c|\\n/);
    }
  }
});

Deno.test("a digest gives what detail it has room for, the most pressing first", () => {
  const many = (count, fields) => Array.from({ length: count }, (_, n) => item({ kind: "done", ...fields(n) }));
  assert.equal(
    words(digest([item({ kind: "done", summary: "Up" }), item({ agent: "claude" })])).short,
    "Claude Code · Approval needed 🔔 [shop] Run the migration\nCodex · Task complete ✅ [shop] Up",
  );
  const alike = many(50, (n) => ({ session: `019eabcd-0000-7000-8000-000000${100_000 + n}` }));
  assert.match(words(digest(alike)).short, /^Codex · Task complete ✅ shop \(…100000 …100001 .* …100049\)$/);
  assert.equal(words(digest(many(500, (n) => ({ session: `s${n}` })))).short, "Codex · Task complete ✅ shop ×500");

  const { short } = words(digest(many(500, (n) => ({ folder: `/srv/p${n}` }))));
  assert.ok(short.length < 1024);
  assert.equal(short.match(/p\d+/g).length + Number(/and (\d+) more$/.exec(short)[1]), 500);
});

Deno.test("the workspace is in remote titles, and Telegram falls back on the host's name", async () => {
  async function shown(type, rest) {
    await using server = receiver((request) => SERVICES[type].serve(request));
    await channel({ type, ...SERVICES[type].settings(server.url) }, rest).send();
    return SERVICES[type].shown(server.requests[0].json).split("\n")[0];
  }
  assert.equal(await shown("ntfy", {}), "Codex · Approval needed 🔔");
  assert.equal(await shown("ntfy", { workspace: "lab" }), "Codex · Approval needed 🔔 [lab]");
  assert.equal(await shown("telegram", {}), `Codex · Approval needed 🔔 [${Deno.hostname()}]`);
});

Deno.test("a link in the person's own template stays whole on every service", async () => {
  const message = "See https://ci.example/my_team/run-1#top";
  for (const [type, service] of Object.entries(SERVICES)) {
    await using server = receiver((request) => service.serve(request));
    await channel({ type, ...service.settings(server.url) }, { events: { approval: { message } } }).send();
    assert.ok(server.requests[0].text.includes(message), type);
  }
});

Deno.test("a channel's own message overrides the global one", async () => {
  await using server = receiver();
  const events = (message) => ({ events: { approval: { message } } });
  await channel({ type: "webhook", url: server.url }, events("All: {{summary}}")).send();
  await channel({ type: "webhook", url: server.url, ...events("Mine") }, events("All")).send();
  assert.deepEqual(server.alerts().map(({ summary }) => summary), ["All: Run the migration", "Mine"]);
});

Deno.test("minimal privacy leaves out the session's name, which an agent makes from the prompt", () => {
  const named = { name: "Plan the merger" };
  for (const message of [alert(named), digest([item(named)]), digest(Array(9).fill(item(named)))]) {
    assert.match(JSON.stringify(words(message)), /merger/);
    assert.doesNotMatch(JSON.stringify(words(message, { privacy: "minimal" })), /merger/);
  }
});

Deno.test("a label names the repository, then what tells the session from the others", () => {
  const rows = [
    [{ repository: "store", checkout: "fix-tax" }, "store: fix-tax"],
    [{ repository: "store", subfolder: "api", checkout: "main", window: "billing" }, "store/api: main, billing"],
    [{ name: "refunds", checkout: "refunds", window: "shop", role: "explorer" }, "shop: refunds (explorer)"],
    [{ host: "devbox", checkout: "a-".repeat(100) }, `shop: ${"a-".repeat(19)}a… @ devbox`],
  ];
  for (const [fields, label] of rows) assert.equal(words(alert(fields)).short, `[${label}] Run the migration`);
});

Deno.test("a question gives the end of its session's id only if nothing else tells the session apart", () => {
  const hasId = (fields) => JSON.stringify(words(alert({ ...QUESTION, ...fields }))).includes(END);
  assert.deepEqual([{}, { checkout: "main", hasTwin: true }].map(hasId), [true, true]);
  const toldApart = [{ checkout: "main" }, { name: "a", hasTwin: true }, { window: "a" }];
  assert.deepEqual(toldApart.map(hasId), [false, false, false]);
});

Deno.test("a single question has no count, and a script's question is its text alone", () => {
  const single = { kind: "question", summary: "Plug in the key", questions: 1, fromScript: true };
  assert.equal(words(alert(single)).short, "[shop] Plug in the key");
  assert.doesNotMatch(longBody(words(alert(single))), /Questions|Session/);
});

Deno.test("labels are redacted, and minimal privacy sends none of them", () => {
  const named = (text) =>
    Object.fromEntries(["repository", "subfolder", "checkout", "window", "host"].map((field) => [field, text]));
  assert.doesNotMatch(JSON.stringify(words(alert(named(`ghp_${"a1B2".repeat(9)}`)))), /a1B2/);
  const fields = { ...named("merger"), folder: "/srv/merger", files: ["merger.ts"] };
  for (const message of [alert(fields), digest([item(fields)]), digest(Array(9).fill(item(fields)))]) {
    assert.match(JSON.stringify(words(message)), /merger/);
    const minimal = JSON.stringify(words(message, { privacy: "minimal", template: "{{project}} {{summary}}" }));
    assert.doesNotMatch(minimal, new RegExp(`merger|${Deno.hostname()}`));
  }
});

Deno.test("a usage limit, a death and a script's runs have words in every locale", () => {
  const resetsAt = new Date().setHours(16, 20, 0, 0);
  const contents = [{ failure: "usage_limit", resetsAt }, { failure: "died" }, { runs: { finished: 20, failed: 1 } }];
  const summaries = (locale) =>
    contents.map((content) => words(alert({ kind: "failed", summary: undefined, ...content }), { locale }).summary);
  assert.deepEqual(summaries("en"), [
    "The usage limit is reached · resets at 16:20",
    "The agent's process ended in the middle of a turn",
    "20 runs finished, 1 failed",
  ]);
  for (const locale of ["ko", "zh"]) {
    assert.match(summaries(locale).join("|"), /^[^a-z]+16:20[^a-z]+20[^a-z]+1[^a-z]+$/);
  }
});

Deno.test("an approval of a file change names the files", () => {
  const summary = (files) => words(alert({ summary: undefined, subject: "file", files })).summary;
  assert.equal(summary(["tax.ts"]), "Allow this file change? · tax.ts");
  assert.equal(summary([..."abcde"]), "Allow this file change? · a, b, c and 2 more");
});

Deno.test("in a subagent's notice, {{description}} is its role", () => {
  const notice = alert({ kind: "subagent_done", summary: undefined, role: "explorer" });
  assert.equal(words(notice, { template: "Back: {{description}}" }).summary, "Back: explorer");
});

Deno.test("a usage limit's reset is given in the session's time zone", () => {
  const limit = alert({ kind: "failed", failure: "usage_limit", resetsAt: Date.UTC(2099, 0, 1, 20, 30) });
  assert.match(words({ ...limit, place: { env: { TZ: "Asia/Seoul" } } }).summary, /resets at 2099-01-02 05:30$/);
});
