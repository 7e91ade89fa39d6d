// Installs into a sandbox, and runs what was installed the way its agent would.
import assert from "node:assert/strict";
import { lstatSync, readdirSync } from "node:fs";
import { parse } from "jsonc-parser";
import { bundle } from "../../install/compile.ts";
import { handlersIn } from "../../lib/agents/kit/hook_groups.ts";
import { WINDOWS } from "../../lib/base/env.ts";
import { DENO_RUN } from "../../lib/base/self.ts";
import { stop } from "../support/payloads.ts";

/** How a hook must end. */
export const SILENT = { code: 0, stdout: "", stderr: "", timedOut: false };

let bundled;

/** The folder of a bundle of this checkout, made once in each test file. */
export function builtBundle() {
  return bundled ??= (async () => {
    const folder = Deno.makeTempDirSync({ prefix: "beckon-bundle-" });
    addEventListener("unload", () => Deno.removeSync(folder, { recursive: true }));
    await bundle(folder);
    return folder;
  })();
}

/** Runs a command of the bundle, which installs itself without being built again. */
export async function fromBundle(box, args, options = {}) {
  return box.run([Deno.execPath(), ...DENO_RUN, `${await builtBundle()}/main.js`, ...args], options);
}

/** Installs, as in `install(box, "codex", "--legacy-notify")`, and returns what was printed. */
export async function install(box, ...args) {
  const { code, stdout, stderr } = await fromBundle(box, ["install", ...args, "--yes"]);
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

/** An agent's folder in a sandbox. */
export function agentHome(box, agent) {
  const variable = { codex: "CODEX_HOME", claude: "CLAUDE_CONFIG_DIR", reasonix: "REASONIX_HOME", dsh: "DSH_HOME" };
  const folder = WINDOWS && agent === "reasonix" ? "AppData/Roaming/reasonix" : `.${agent}`;
  return box.env[variable[agent]] ?? `${box.home}/${folder}`;
}

/** The exact command that an agent runs for `event`, read from the agent's own files. A line comes with its shell. */
export function installedHook(box, agent, event = "Stop") {
  const read = (name) => Deno.readTextFileSync(`${agentHome(box, agent)}/${name}`);
  const ours = (name) => handlersIn(read(name)).findLast((each) => each.event === event).handler;
  if (agent === "dsh") {
    const { command } = JSON.parse(/^const SETTINGS = (.*);$/m.exec(read("beckon-plugin.mjs"))[1]);
    return command.map((word) => word.replace(/^~/, () => box.home));
  }
  if (agent === "codex") {
    const { command, commandWindows } = ours("hooks.json");
    return WINDOWS ? ["cmd.exe", "/c", ...commandWindows.split(" ")] : ["/bin/sh", "-c", command];
  }
  const { command, args } = agent === "claude"
    ? ours("settings.json")
    : parse(read("beckon/reasonix-plugin.json")).hooks[event][0];
  return args ? [command, ...args] : ["/bin/sh", "-c", command];
}

/** The command that runs an agent's installed copy of Beckon. */
export function installedBeckon(box, agent) {
  const folder = `${agentHome(box, agent)}/beckon`;
  return [`${folder}/deno`, ...DENO_RUN, `${folder}/main.js`];
}

/** A configuration that posts each alert to a receiver, after `delay` seconds. */
export const postingTo = ({ url }, delay = 0) => ({ channels: { webhook: { url, delay } } });

/** Ends a turn through an agent's installed hook, which must be silent. */
export async function finishTurn(box, agent, session) {
  const forwarded = { session, type: "turn/end", data: { turn: 1, reason: { kind: "completed" } }, reply: "All done." };
  const input = JSON.stringify(agent === "dsh" ? forwarded : stop(session));
  assert.deepEqual(await box.run(installedHook(box, agent), { input }), SILENT);
}

/** Every file under a folder, with what changes when it is written or replaced. */
export function filesUnder(folder) {
  const paths = readdirSync(folder, { recursive: true }).sort();
  const stats = paths.map((path) => [path, lstatSync(`${folder}/${path}`)]).filter(([, stat]) => !stat.isDirectory());
  return Object.fromEntries(stats.map(([path, { ino, mtimeMs, size }]) => [path, `${ino} ${mtimeMs} ${size}`]));
}

/** Puts a shell script on a sandbox's PATH, and returns its path. */
export function standIn(box, name, script) {
  const path = box.write(`bin/${name}`, `#!/bin/sh\n${script}\n`);
  Deno.chmodSync(path, 0o755);
  box.env.PATH = `${box.home}/bin:${box.env.PATH}`;
  return path;
}

/** Runs `install` from a later version: this bundle, with every chunk under another name. */
export async function upgrade(box, ...args) {
  const [from, to] = [await builtBundle(), Deno.makeTempDirSync({ dir: box.home })];
  const renamed = (text) => text.replace(/-[A-Z\d]{8}(?=\.js)/g, `$&${to.slice(-4)}`);
  for (const name of readdirSync(from)) {
    Deno.writeTextFileSync(`${to}/${renamed(name)}`, renamed(Deno.readTextFileSync(`${from}/${name}`)));
  }
  const { code, stdout, stderr } = await box.run([
    Deno.execPath(),
    ...DENO_RUN,
    `${to}/main.js`,
    "install",
    ...args,
    "-y",
  ]);
  Deno.removeSync(to, { recursive: true });
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}
