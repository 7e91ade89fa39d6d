import assert from "node:assert/strict";
import { cut } from "../../lib/base/text.ts";
import { summariseReply } from "../../lib/summary/reply.ts";
import { redact } from "../../lib/summary/redact.ts";
import { summarise } from "../../lib/summary/summarise.ts";
import { stop } from "../support/payloads.ts";
import { receiver, sandbox } from "../support/sandbox.ts";

// Made-up values, put together here so that no scanner takes this file for a leak.
const MIXED = "Zq7Lm2Xc9Vb4Nn8Kd3Wf6Ht1";
const HEX = "9f2c4e6a8b0d1f3e5a7c9b2d4f6e8a0c";
const prefixed = (...prefixes) => prefixes.map((prefix) => [`Used ${prefix}${MIXED} here`, MIXED]);
const weak = (...shapes) => shapes.map((shape) => [shape, "hunter"]);

/** Each is a text, and the part of it that must not get out. */
const SECRETS = [
  ...prefixed(
    "sk-",
    "sk-proj-",
    "sk-ant-api03-",
    "sk_live_",
    "ghp_",
    "gho_",
    "github_pat_",
    "glpat-",
    "xoxb-1-",
    "hf_",
  ),
  ...prefixed(
    "npm_",
    "pypi-",
    "AIza",
    "ya29.",
    "SG.",
    "whsec_",
    "tk_",
    "eyJhbGciOi.eyJzdWIi.",
    "123456789:AAHdqTcv",
    "",
  ),
  [`AK${"IA"}ABCDEFGHIJ234567 is the id`, "ABCDEFGHIJ"],
  [`ghp_${"a".repeat(36)}`, "aaaa"],
  [`Signed with ${HEX}`, HEX],
  [`The secret is SEC${HEX}${HEX}`, HEX],
  [`Sent Bearer ${MIXED.toLowerCase()}`, MIXED.toLowerCase()],
  ["Sent Basic dXNlcjpwYXNz once", "dXNlcjpw"],
  ...weak("OPENAI_API_KEY=hunter", "export DB_PASSWORD='a hunter b'", 'PGPASSWORD="hunter"', "a=1 b=2 token=hunter"),
  ...weak('{"client_secret": "a hunter"}', '{\\"apiKey\\":\\"hunter\\"}', "password: hunter", "x-api-key: hunter"),
  ...weak(
    "--token hunter",
    "--password=hunter",
    "--api-key 'hunter'",
    "curl -u me:hunter x",
    "the password is hunter2",
  ),
  ...weak("Authorization: Bearer hunter", "authorization: token hunter", "Bearer hunter", "Cookie: id=hunter"),
  ...weak("Server=db;Pwd=hunter;", "**Password:** `hunter`", "secret => 'hunter'", "token：hunter22", "密码：hunter2"),
  ...weak("postgres://app:hunter@db/x", "jdbc:mysql://db?p=hunter", "app:hunter@db.internal", "redis://:hunter@cache"),
  ...weak("[docs](https://example.com/?t=hunter)", "hooks.slack.com/services/T0/B0/hunter", "see:https://a.b/hunter"),
  ...weak("-----BEGIN RSA PRIVATE KEY-----\nhunter\n-----END RSA PRIVATE KEY-----", "Key -----BEGIN PGP-----hunter"),
  ...weak(
    "```sh\nlogin hunter\n```\nRan it",
    "Ran ```login hunter``` once",
    "TOK\x1b[0mEN=hunter",
    "mysql -phunter db",
  ),
  ...weak(
    "/home/hunter/app",
    "/Users/hunter/app",
    "C:\\Users\\Pat hunter & Co\\app",
    "/mnt/c/Users/hunter",
    "c:/users/hunter",
  ),
  ...weak(
    "Your password is: hunter2024!",
    "Set the password to hunter2024",
    "Password for admin: hunter2",
    "密码是 hunter2",
  ),
  ...weak(
    "API_KEY2=hunter",
    "SECRETKEY=hunter",
    "API_KEYS=hunter",
    "DBPASS=hunter",
    "GH_PAT=hunter",
    "DB_PASS=ab'hunter",
  ),
  ...weak(
    "os.environ['API_KEY'] = 'hunter'",
    'apiKey: string = "hunter"',
    "<password>hunter</password>",
    "db.password: hunter",
  ),
  ...weak("sshpass -p hunter ssh x", "docker login -u me -p hunter", "curl --user me:hunter", "--token\thunter"),
  ...weak("Cookie: a=1; sid=hunter", '"passwords": ["hunter"]', "| password | hunter2 |", "PASSWORD=`a hunter`"),
];

const ORDINARY = [
  "All tests pass: 42 passed, 0 failed.",
  "Updated auth.ts: added a retry for src/auth.ts:42",
  "Added GET /users/:id, with basic TypeScript support",
  "Added a --token flag, and removed the --no-auth one",
  "Moved install.sh/uninstall.sh to ASP.NET/Blazor in MyApp.app/Contents",
  "Added ssh key ed25519 support; the cache key is sha256",
  "Authorization: admins only. Use Bearer JWTs",
  "fixed the token refresh bug",
  "Fixed the token: it had expired.",
  "The password is too short, so the secret key is not accepted.",
  "Added basic authentication and a bearer token check.",
  "Basic auth works. Bearer tokens are next.",
  "Auth: login works again",
  "Set max_tokens=4096 and author=Pat, keyboard=us",
  "Merged 0b1c2d3e4f5a6b7c8d9e0f1a2b3c4d5e6f7a8b9c into main",
  "Session 019eabcd-1234-7abc-8def-0123456789ab ended",
  "Edited src/components/UserProfile2/SettingsPanel.tsx and handleOAuth2CallbackResponse",
  "Moved to scikit-learn, sk-learn-compatible and key-value-store-adapter",
  "All 12 tests pass in 3.2s; key bindings use utf8mb4",
  "Run `npm test`, then open pages/home/index.ts",
  "Upgraded npm:zod@4.6.7 and wrote to pat@example.com",
  "Renamed key_rotation_v2_handler, pk_order_items_2024 and glob-pattern-matching-v2",
  "Limit hit, resets 16:20",
  "- C++ 100% R&D [wip <b> @everyone <!channel> C:\\new",
  "修复了令牌刷新的问题。토큰 갱신 버그를 고쳤습니다 👩‍👩‍👧",
];

Deno.test("no secret shape gets through redaction or into a summary", () => {
  assert.deepEqual(SECRETS.filter(([text, secret]) => `${redact(text)} ${summarise(text)}`.includes(secret)), []);
});

Deno.test("ordinary sentences pass unchanged", () => assert.deepEqual(ORDINARY.map(redact), ORDINARY));

Deno.test("redacting twice changes nothing more", () => {
  const once = SECRETS.map(([text]) => redact(text));
  assert.deepEqual(once.map(redact), once);
});

Deno.test("no secret shape reaches a message, the voice, the state, the log or an argument", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  await using server = receiver();
  const all = { delay: 0, burst: 1000 };
  await using box = sandbox({ channels: { webhook: { url: server.url }, desktop: all, speech: all } });
  for (const program of ["gdbus", "notify-send", "spd-say", "espeak-ng"]) {
    Deno.chmodSync(box.write(`bin/${program}`, '#!/bin/sh\n{ echo "$0 $*"; cat; } >> "$HOME/calls"\n'), 0o755);
  }
  box.env.PATH = `${box.home}/bin:${box.env.PATH}`;
  box.env.DISPLAY = ":none";
  for (const [index, [text]] of SECRETS.entries()) await box.hook("claude", stop(`s${index}`, text));
  await box.settled();
  const files = [`${box.home}/calls`, `${box.state}/state.json`, `${box.state}/history.jsonl`];
  const seen = [...files.map((file) => Deno.readTextFileSync(file)), ...server.requests.map(({ text }) => text)].join();
  assert.equal(box.history().filter(({ type }) => type === "sent").length, 3 * SECRETS.length);
  assert.deepEqual(SECRETS.filter(([, secret]) => seen.includes(secret)), []);
});

Deno.test("a summary is the first line of prose", () => {
  assert.equal(summarise("\n## Summary\n---\n```ts\nconst a = 1;\n```\n  Fixed   it.\r\nMore."), "Fixed it.");
  assert.equal(summarise("**Summary**\nChanges:\n| a | b |\n    rm -rf data\n- Fixed it."), "Fixed it.");
  assert.equal(summarise("# Only a heading"), "Only a heading");
  assert.equal(summarise("```\nnever closed"), undefined);
  assert.equal(summarise("Wrote /home/pat/a.txt, see https://example.com/x."), "Wrote ~/a.txt, see [link].");
});

Deno.test("a secret that straddles the limit of a long line leaves no part behind", () => {
  assert.doesNotMatch(summarise(`https://a.b/${"x".repeat(976)} ghp_${MIXED}`), /ghp|Zq7/);
});

Deno.test("text is cut between graphemes", () => {
  assert.equal(cut("👩‍👩‍👧".repeat(5), 3), "👩‍👩‍👧👩‍👩‍👧…");
  assert.equal(cut("👩‍👩‍👧".repeat(3), 3), "👩‍👩‍👧".repeat(3));
});

Deno.test("in a line that speaks of a credential, its value is hidden however it is put", () => {
  const rows = {
    "The staging password was rotated to `Vb7tQm2x`.": "The staging password was rotated to `[redacted]`.",
    "I set `REDIS_PASSWORD` to `orchardpass`.": "I set `REDIS_PASSWORD` to `[redacted]`.",
    "Sign in as `ops@example.test` / `Tilde#88`.": "Sign in as `ops@example.test` / `[redacted]`.",
    "账号 root，口令 Tilde#88": "账号 root，口令 [redacted]",
    "비밀번호는 sunflower입니다": "비밀번호는 [redacted]입니다",
    "Ran `redis-cli -a foxglove ping`.": "Ran `redis-cli -a [redacted] ping`.",
    'The passphrase changed and is now "Red kites 4 me".': 'The passphrase changed and is now "[redacted]".',
    "The password was left as server during the move.": "The password was left as [redacted] during the move.",
    "The credentials are admin and NightOwl.": "The credentials are [redacted] and [redacted].",
    "Ran adduser app badger42 for the login.": "Ran adduser app [redacted] for the login.",
    "It opens with password android, as usual.": "It opens with password [redacted], as usual.",
    "The password is the word giraffe in lower case.": "The password is the word [redacted] in lower case.",
    "I left walrus in the password column.": "I left [redacted] in the password column.",
    "It connects with sslpassword=certainly added.": "It connects with sslpassword=[redacted] added.",
    "Set ${DB_PASSWORD:-test} there": "Set ${DB_PASSWORD:-[redacted] there",
    "requirepass velvetrope is in redis.conf.": "requirepass [redacted] is in redis.conf.",
    "The admin can log in now (Te4Time!).": "The admin can log in now ([redacted]).",
    "CREATE USER bob IDENTIFIED BY 'nightowl';": "CREATE USER bob IDENTIFIED BY [redacted];",
  };
  assert.deepEqual(Object.keys(rows).map(redact), Object.values(rows));
});

Deno.test("a key of hex or base 32 goes unnamed, and a commit's hash or a UUID only when it is called a key", () => {
  for (const key of [`0x${HEX}${HEX}`, "mfrggzdfmztwq2lknnwg23tpobyxe43u"]) {
    assert.equal(redact(`Used ${key} here`), "Used [redacted] here");
  }
  for (const id of [`${HEX}0b1c2d3e`, "3f9a1c2e-77b4-4d0a-9c55-0e1f2a3b4c5d"]) {
    assert.equal(redact(`The key is ${id}`), "The key is [redacted]");
    for (const line of [`Used ${id} here`, `Fixed the token refresh in ${id}`]) assert.equal(redact(line), line);
  }
});

Deno.test("code and paths that only look like credentials are left alone", () => {
  const lines = [
    "Reset password: wired up the form.",
    "`sort(key=name)`",
    "pass=9 fail=1",
    "/home/feed",
    "github.com/acme/kit",
  ];
  assert.deepEqual(lines.map(redact), lines);
});

Deno.test("a value is hidden when it is the line above that speaks of a credential", () => {
  for (const above of ["The new password is:", "## Password", "**Admin password:**", "I reset the password."]) {
    for (const line of ["`orchardpass`", "- Vb7tQm2x", "Should I keep `orchardpass`?"]) {
      const reply = `${above}\n\n${line}`;
      assert.doesNotMatch(`${summariseReply(reply)} ${summarise(reply)}`, /orchard|Vb7/);
    }
  }
});

Deno.test("a line that ends in a colon speaks for its whole list, and a table's first row for the others", () => {
  const texts = [
    "Use these to log in:\n\n- `pat`\n- `Own3r!x`",
    "| User | Password |\n|---|---|\n| al | wintergreen |",
  ];
  for (const text of texts) assert.doesNotMatch(redact(text), /Own3r|wintergreen/);
  assert.match(redact("The passwords:\n- none\nThat is all.\nI renamed `orchard`."), /orchard/);
});

Deno.test("a long text of any one shape is redacted to its end, and its summary is bounded", () => {
  const shapes = [
    "a",
    "a ",
    "`",
    "*",
    "** ",
    "[a](",
    "a=",
    "a:",
    "-p ",
    "mysql ",
    "1 ",
    "a/",
    "'",
    "? ",
    "密码",
    "- a\n",
  ];
  for (const shape of shapes) {
    const filler = shape.repeat((1 << 20) / shape.length);
    assert.ok((summariseReply(`Password ${filler}`) ?? "").length < 2500, shape);
    assert.doesNotMatch(redact(`Password ${filler.slice(0, 30_000)}\nThe password is hunter2`), /hunter/, shape);
  }
});
