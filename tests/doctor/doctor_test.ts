import assert from "node:assert/strict";
import { dirname } from "node:path";
import { readIfThere } from "../../lib/base/files.ts";
import { appendHistory } from "../../lib/store/history.ts";
import { finishTurn, fromBundle, install, installedHook, postingTo, standIn } from "../install/installed.ts";
import { receiver, sandbox, until } from "../support/sandbox.ts";

const SECRET = "tk_0123456789abcdefghij";

async function doctor(box) {
  const { code, stdout, stderr } = await fromBundle(box, ["doctor", "--json"]);
  assert.equal(stderr, "");
  assert.ok(!stdout.includes(SECRET));
  return { code, ...JSON.parse(stdout) };
}

function configure(box, config) {
  Deno.chmodSync(box.configure(config), 0o600);
}

async function deliver(box, type, session = "s") {
  await finishTurn(box, "claude", session);
  await until(`a delivery that is ${type}`, () => box.history().some((entry) => entry.type === type));
  await box.settled();
}

const edit = (box, path, change) => box.write(path, change(readIfThere(`${box.home}/${path}`)));
const remove = (path) => (box) => Deno.removeSync(`${box.home}/${path}`, { recursive: true });
const failed = (fault, reason) => (box) =>
  appendHistory(box.state, [{ at: Date.now() + 1, type: "failed", channel: "webhook", fault, reason }]);

function only(channels, env = {}) {
  return (box) => {
    configure(box, { channels });
    Object.assign(box.env, { PATH: `${box.home}/bin`, ...env });
  };
}

// Each row: the agent, how it is broken, and the level, the cause and the fix that doctor must give.
const BREAKS = {
  "a deleted executable": [
    "claude",
    remove(".claude/beckon/deno"),
    "fault",
    /deno" has been deleted/,
    /install claude/,
  ],
  "a deleted folder": ["codex", remove(".codex/beckon"), "fault", /files in .* are gone/, /install codex/],
  "a deleted dsh plugin": ["dsh", remove(".dsh/beckon-plugin.mjs"), "fault", /plugin\.mjs" is gone/, /install dsh/],
  "an executable that cannot run": [
    "claude",
    (box) => Deno.chmodSync(`${box.home}/.claude/beckon/deno`, 0o600),
    "fault",
    /Cannot run .*denied/,
    /install claude/,
  ],
  "entries that another tool removed": [
    "claude",
    (box) => box.write(".claude/settings.json", "{}"),
    "fault",
    /entries are gone/,
    /install claude/,
  ],
  "one missing entry": [
    "claude",
    (box) => edit(box, ".claude/settings.json", (text) => text.replace('"Stop"', '"Setup"')),
    "warning",
    /incomplete/,
    /install claude/,
  ],
  "broken settings": [
    "claude",
    (box) => box.write(".claude/settings.json", "{\n\n,"),
    "fault",
    /settings\.json", line 3/,
    /Mend/,
  ],
  "a comment in hooks.json": [
    "codex",
    (box) => edit(box, ".codex/hooks.json", (text) => `// mine\n${text}`),
    "fault",
    /Codex ignores all of .*comment/,
    /Remove/,
  ],
  "a comment in Claude Code's settings": [
    "claude",
    (box) => edit(box, ".claude/settings.json", (text) => text.replace("\n", "\n// mine\n")),
    "fault",
    /Claude Code ignores all of .*comment.*line 2/,
    /Remove/,
  ],
  "Codex's hooks switched off": [
    "codex",
    (box) => box.write(".codex/config.toml", "features.hooks = false"),
    "fault",
    /hooks = false/,
    /Remove that line/,
  ],
  "disableAllHooks in a project": [
    "claude",
    (box) => box.write("project/.claude/settings.local.json", { disableAllHooks: true }),
    "fault",
    /local\.json" has disableAllHooks/,
    /Remove that key/,
  ],
  "a disabled Reasonix plugin": [
    "reasonix",
    (box) => edit(box, ".reasonix/plugin-packages.json", (text) => text.replace("true", "false")),
    "fault",
    /disabled in Reasonix/,
    /reasonix plugin enable beckon-direct/,
  ],
  "the switch off": ["claude", (box) => fromBundle(box, ["off"]), "fault", /Beckon is switched off/, /beckon on/],
  "one agent off": ["dsh", (box) => fromBundle(box, ["off", "dsh"]), "fault", /dsh is switched off/, /beckon on dsh/],
  "a mute": ["claude", (box) => fromBundle(box, ["mute", "1h"]), "warning", /until .*muted/, /mute off/],
  "a broken configuration": ["claude", (box) => configure(box, "{\n  x"), "fault", /line 2/, /config check/],
  "no channel": ["claude", only({ desktop: { enabled: false } }), "fault", /Every channel is disabled/, /setup/],
  "no voice program": ["claude", only({ speech: {} }), "fault", /speech: .*say/, /disable the channel/],
  "WSL without Windows on PATH": [
    "claude",
    only({ desktop: {} }, { WSL_DISTRO_NAME: "Debian" }),
    "fault",
    Deno.build.os === "linux" ? /beckon\.exe, which is not on PATH/ : /on PATH/,
    /disable the channel/,
  ],
  "a proxy that refuses": [
    "claude",
    async (box) => {
      await using proxy = receiver(() => new Response(null, { status: 407 }));
      configure(box, { ...JSON.parse(readIfThere(box.configFile)), proxy: proxy.url, retry: false });
      await deliver(box, "failed");
    },
    "fault",
    /proxy.*407/,
    /HTTPS_PROXY/,
  ],
  "events that the hook cannot read": [
    "claude",
    (box) => box.run(installedHook(box, "claude"), { input: "{ no }" }),
    "warning",
    /hook dropped its event/,
    /beckon log/,
  ],
  "an unknown CA": ["claude", failed("tls", "UnknownIssuer"), "fault", /certificate/, /SSL_CERT_FILE/],
  "a state folder that is a file": [
    "claude",
    (box) => {
      Deno.removeSync(box.state, { recursive: true });
      box.write(box.state, "");
    },
    "fault",
    /cannot write their state/,
    /--state-dir/,
  ],
  "a dry run in the agent's environment": [
    "claude",
    async (box) => {
      box.env.BECKON_DRY_RUN = "1";
      await deliver(box, "skipped");
      delete box.env.BECKON_DRY_RUN;
    },
    "warning",
    /BECKON_DRY_RUN is set in its latest session/,
    /Unset it.*restart Claude Code/,
  ],
  "a session without our hooks": [
    "claude",
    (box) => box.write(".claude/projects/p/session.jsonl", ""),
    "warning",
    /never run, but Claude Code began a session/,
    /turn/,
  ],
  "a predecessor beside it": [
    "claude",
    (box) =>
      edit(
        box,
        ".claude/settings.json",
        (text) => text.replace("{", '{"enabledPlugins": {"cc-notify-hooks@m": true},'),
      ),
    "warning",
    /cc-notify-hooks.*twice/,
    /beckon import/,
  ],
  "a speech script's hook beside it": [
    "codex",
    (box) => box.write(".codex/config.toml", 'notify = ["/Users/pat/.codex/hooks/agent-turn-complete.sh"]'),
    "warning",
    /agent-turn-complete\.sh.*twice/,
    /beckon import/,
  ],
  "a deleted launcher": [
    "claude",
    remove(".claude/beckon/claude.sh"),
    "fault",
    /claude\.sh" is gone/,
    /install claude/,
  ],
  "the plugin beside a direct install": [
    "codex",
    (box) => box.write(".codex/config.toml", '[plugins."beckon@beckon"]\nenabled = true'),
    "warning",
    /also installed as a plugin/,
    /Remove the plugin/,
  ],
  "an older version": [
    "claude",
    (box) => box.write(".claude/beckon/main.js", 'console.log("beckon 0.0.1")'),
    "warning",
    /has Beckon 0\.0\.1/,
    /install claude/,
  ],
  "hooks that use another home": [
    "claude",
    (box) => install(box, "claude", "--home", dirname(box.write("other/notify.json", readIfThere(box.configFile)))),
    "warning",
    /use other files/,
    /--state-dir .*other\/state/,
  ],
};

for (const [name, [agent, damage, level, cause, fix]] of Object.entries(BREAKS)) {
  Deno.test(`doctor names the cause and the fix of ${name}`, async () => {
    await using server = receiver();
    await using box = sandbox();
    configure(box, postingTo(server));
    await install(box, agent);
    await damage(box);
    const { code, findings } = await doctor(box);
    const found = findings.find(({ text }) => cause.test(text));
    assert.equal(found?.level, level, JSON.stringify(findings, null, 2));
    assert.match(found.fix, fix);
    assert.equal(code, level === "fault" ? 1 : 0);
    assert.deepEqual(server.requests, []);
  });
}

Deno.test("doctor says that a hook has never run, then when it did, and finds nothing wrong", async () => {
  await using server = receiver();
  await using box = sandbox();
  configure(box, postingTo(server));
  await install(box, "claude");
  // An agent that is on the machine, and has no Beckon, is not listed.
  Deno.mkdirSync(`${box.home}/.codex`);
  assert.match((await fromBundle(box, ["doctor"])).stdout, /! Its hook has never run/);
  await deliver(box, "sent");
  box.write(".claude/projects/p/session.jsonl", "");
  const { code, stdout } = await fromBundle(box, ["doctor"]);
  assert.match(stdout, /✓ webhook: sent .* ago[^]*✓ Its hook last ran .* ago[^]*No faults, no warnings/);
  assert.deepEqual([code, server.requests.length], [0, 1]);
});

Deno.test("a wrong token is a fault until a delivery succeeds", async () => {
  let status = 401;
  await using server = receiver(() =>
    new Response(
      JSON.stringify(status === 200 ? { id: "a", event: "message" } : { error: `unauthorized: ${SECRET}` }),
      { status },
    )
  );
  await using box = sandbox();
  const config = { channels: { ntfy: { server: server.url, topic: "t", token: SECRET, delay: 0 } } };
  configure(box, config);
  await install(box, "claude");
  await deliver(box, "failed");
  const ntfy = async () => (await doctor(box)).findings.find(({ text }) => text.startsWith("ntfy:"));
  const { level, text, fix } = await ntfy();
  assert.match(`${level} ${text} ${fix}`, /^fault .*refused the credentials.*401.*beckon setup/);
  configure(box, config);
  assert.equal((await ntfy()).level, "warning");
  status = 200;
  await deliver(box, "sent", "next");
  assert.equal((await ntfy()).level, "ok");
});

Deno.test("doctor does not run a channel's program, and says when nothing is installed", async () => {
  await using box = sandbox();
  configure(box, { channels: { command: { run: [standIn(box, "lamp", 'touch "$HOME/lit"')] } } });
  const { code, findings } = await doctor(box);
  assert.deepEqual(findings.filter(({ level }) => level === "fault").map(({ fix }) => fix), ["Run beckon install."]);
  assert.deepEqual([code, readIfThere(`${box.home}/lit`)], [1, undefined]);
});
