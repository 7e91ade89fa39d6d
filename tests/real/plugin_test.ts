import assert from "node:assert/strict";
import { dirname } from "node:path";
import { filesUnder, fromBundle, install, postingTo, SILENT } from "../install/installed.ts";
import { copyOfRepository, expectOneAlert } from "../install/repository.ts";
import { stop } from "../support/payloads.ts";
import { receiver, ROOT, sandbox, until } from "../support/sandbox.ts";
import { claude } from "./rig/claude.ts";
import { codex } from "./rig/codex.ts";
import { conda, must } from "./rig/parts.ts";
import { reasonix } from "./rig/reasonix.ts";

const ROUTES = {
  claude: {
    rig: claude,
    add: (root) => [
      ["plugin", "validate", "--strict", root],
      ["plugin", "validate", "--strict", `${root}/.claude-plugin/plugin.json`],
      ["plugin", "marketplace", "add", root],
      ["plugin", "install", "beckon@beckon"],
    ],
  },
  codex: {
    rig: codex,
    add: (root) => [["plugin", "marketplace", "add", root], ["plugin", "add", "beckon@beckon"]],
    copy: ".codex/plugins/cache/beckon",
  },
  reasonix: { rig: reasonix, add: (root) => [["plugin", "install", root, "--link", "--yes"]] },
};

for (const [name, { rig, add, copy = "repository" }] of Object.entries(ROUTES)) {
  Deno.test(`the repository as a ${name} plugin gives one alert a turn, also beside a direct install`, async () => {
    await using server = receiver();
    // With no rate limit, a second alert for the same turn could not be hidden by a wait.
    await using box = sandbox({ ...postingTo(server), rate_limit: 0 }, { name: "zoë q" });
    await using agent = await rig(box);
    box.env.PATH += `:${dirname(Deno.execPath())}`;
    // With plugins on, Codex fetches its own catalogue, so it gets a proxy that refuses everything.
    await using proxy = receiver(() => new Response(null, { status: 403 }));
    if (name === "codex") {
      box.env.HTTPS_PROXY = proxy.url;
      const config = `${box.home}/.codex/config.toml`;
      box.write(config, Deno.readTextFileSync(config).replace("features.plugins = false", ""));
    }
    box.write("project/deno.json", "{ no");
    for (const args of add(await copyOfRepository(box))) {
      const { code, stdout, stderr } = await box.run([agent.program, ...args]);
      assert.equal(code, 0, stdout + stderr);
    }
    const files = filesUnder(`${box.home}/${copy}`);
    const turn = () => agent.headless(agent.script({ say: "Done." }));
    await expectOneAlert(box, server, name, turn);
    const { stdout } = await fromBundle(box, ["doctor"]);
    assert.match(stdout, /✓ Installed as a plugin[^]*✓ Its hook last ran/);
    if (name === "codex") assert.match(stdout, /Codex skips .* as untrusted/);
    if (name !== "reasonix") assert.match(JSON.stringify(agent.requests), /beckon:config/);
    assert.match(await install(box, name), /also installed as a plugin/);
    await expectOneAlert(box, server, name, turn);
    assert.deepEqual(filesUnder(`${box.home}/${copy}`), files);
  });
}

Deno.test("the line of Claude Code's plugin alerts from PowerShell too, and is silent without Deno", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server));
  Object.assign(box.env, { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" });
  const { command } = JSON.parse(Deno.readTextFileSync(`${ROOT}hooks/claude.json`)).hooks.Stop[0].hooks[0];
  const line = command.replaceAll("${CLAUDE_PLUGIN_ROOT}", ROOT);
  const input = JSON.stringify(stop("s"));
  assert.deepEqual(await box.run(["/bin/sh", "-c", line], { input, env: { PATH: box.project } }), SILENT);
  box.env.PATH += `:${dirname(Deno.execPath())}`;
  const pwsh = `${await conda("powershell=7.6.6")}/pwsh`;
  await expectOneAlert(box, server, "claude", () => box.run([pwsh, "-NoProfile", "-Command", line], { input }));
});

Deno.test("a plugin's first alert downloads the packages, with the session's certificates and proxy", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server));
  const network = Object.entries(Deno.env.toObject()).filter(([name]) => /CERT|_PROXY$|^DENO_TLS/i.test(name));
  const NPM_CONFIG_REGISTRY = (await must(["npm", "config", "get", "registry"])).trim();
  const PATH = `${box.env.PATH}:${dirname(Deno.execPath())}`;
  const env = {
    ...Object.fromEntries(network),
    NPM_CONFIG_REGISTRY,
    PATH,
    PLUGIN_ROOT: ROOT,
    DENO_DIR: `${box.home}/empty`,
  };
  const { command } = JSON.parse(Deno.readTextFileSync(`${ROOT}hooks/codex.json`)).hooks.Stop[0].hooks[0];
  assert.deepEqual(await box.run(["/bin/sh", "-c", command], { env, input: JSON.stringify(stop("s")) }), SILENT);
  await until("the alert", () => server.alerts().length === 1, 120_000);
});
