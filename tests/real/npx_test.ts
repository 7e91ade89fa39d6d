// The npm package's two routes, in an empty home with only Node, into the real agents.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { removeIfThere } from "../../lib/base/files.ts";
import { postingTo } from "../install/installed.ts";
import { copyOfRepository, expectOneAlert } from "../install/repository.ts";
import { receiver, ROOT, sandbox, until } from "../support/sandbox.ts";
import { claude } from "./rig/claude.ts";
import { codex } from "./rig/codex.ts";
import { desktop } from "./rig/desktop.ts";
import { ntfy } from "./rig/ntfy.ts";
import { debian, must } from "./rig/parts.ts";
import { tmux } from "./rig/tmux.ts";
import { answering, scan } from "./rig/wizard.ts";

/** Takes Deno's cache from a sandbox, and returns the start of a command that can reach this machine's registry. */
async function withOnlyNode(box) {
  delete box.env.DENO_DIR;
  assert.notEqual((await box.run(["sh", "-c", "command -v deno"])).code, 0);
  const network = Object.entries(Deno.env.toObject()).filter(([name]) =>
    /^(SSL_CERT|NODE_EXTRA_CA|DENO_(TLS|CERT))|_PROXY$/i.test(name)
  );
  const registry = (await must(["npm", "config", "get", "registry"])).trim();
  return [
    "env",
    ...network.map((pair) => pair.join("=")),
    `NPM_CONFIG_REGISTRY=${registry}`,
    "NPM_CONFIG_UPDATE_NOTIFIER=false",
  ];
}

/** Deletes all that npx and Deno have cached, and then ends a turn in each agent. */
async function expectAlertsWithoutCaches(box, agents) {
  Deno.removeSync(`${box.home}/.npm`, { recursive: true });
  removeIfThere(`${box.home}/.cache/deno`);
  await using server = receiver();
  box.configure(postingTo(server));
  for (const [name, agent] of Object.entries(agents)) {
    await expectOneAlert(box, server, name, () => agent.headless(agent.script({ say: "Done." })));
  }
  assert.match((await box.run([`${box.home}/.local/bin/beckon`, "why"])).stdout, /webhook/);
}

Deno.test("from npx on the packed file to a banner and a push takes six answers, and alerts outlive npx's cache", async () => {
  await using phone = await ntfy();
  await using screen = await desktop();
  await using box = sandbox();
  await using codexAgent = await codex(box);
  await using claudeAgent = await claude(box);
  const packed =
    (await must([Deno.execPath(), "task", "-q", "build", "--package", "--out", box.project], { cwd: ROOT }))
      .trim();
  await must(["sha256sum", "--check", "--strict", "SHA256SUMS"], { cwd: box.project });
  // With this for its runtime, deno compile downloads nothing, and makes a file that the install has to turn down.
  Object.assign(box.env, screen.env, { DENORT_BIN: Deno.execPath() });
  const online = await withOnlyNode(box);
  box.write(".npmrc", "@acme:registry=${UNSET}\n");
  await using terminal = await tmux(box);
  const person = await answering(terminal, [...online, "npx", `file:${packed}`, "install", "codex", "claude"]);
  await person.waitFor("Ok to proceed?");
  await person.press("Enter");
  person.answers++;
  await person.reply("Install Beckon for Codex, Claude Code");
  await person.at("Did you see a banner");
  assert.equal(await screen.displayed(), 1);
  await person.reply("Did you see a banner");
  await person.choose("Which phone", "Android, through");
  await person.reply("server's address", phone.url);
  await person.reply("Only when you are away");
  await person.at("Is the test message");
  const [topic] = /beckon-\w+/.exec(await scan(await person.screen(), box));
  assert.deepEqual([(await phone.messages(topic)).length, person.answers], [1, 6]);
  await person.reply("Is the test message");
  assert.equal(await person.exited(), 0);

  const text = await person.text();
  assert.match(text, /Compiling.*does not answer as Beckon.*Copying Beckon/);
  assert.match(await person.screen(), /trust the new hooks/);
  assert.match(text, /is not on your PATH/, "npx's own beckon command does not count");
  await expectAlertsWithoutCaches(box, { codex: codexAgent, claude: claudeAgent });
});

Deno.test("npx on a git URL installs with scripts ignored, and alerts outlive npx's cache", async () => {
  await debian("git");
  await using box = sandbox();
  await using codexAgent = await codex(box);
  await using claudeAgent = await claude(box);
  const repository = await copyOfRepository(box);
  const npx = [...await withOnlyNode(box), "npx", "--yes", "--ignore-scripts", `git+file://${repository}`];
  const installed = await box.run([...npx, "install", "codex", "claude", "--yes", "--no-compile"], {
    timeout: 300_000,
  });
  assert.equal(installed.code, 0, installed.stdout + installed.stderr);

  // After npm install --global, every command runs like this one: from the sources, and so does its worker.
  await using server = receiver();
  box.configure(postingTo(server));
  assert.equal((await box.run([...npx, "notify", "done", "Built"])).code, 0);
  await until("the alert", () => server.alerts().length);
  await box.settled();
  assert.equal((await box.run([...npx, "stauts"])).code, 2);

  Deno.removeSync(repository, { recursive: true });
  assert.ok(!existsSync(`${box.project}/node_modules`));
  await expectAlertsWithoutCaches(box, { codex: codexAgent, claude: claudeAgent });
});
