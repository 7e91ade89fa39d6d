import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { builtBundle, install, postingTo } from "../install/installed.ts";
import { expectOneAlert } from "../install/repository.ts";
import { receiver, ROOT, sandbox } from "../support/sandbox.ts";
import { codex } from "./rig/codex.ts";
import { conda, must } from "./rig/parts.ts";

let compiled;

/** The bundle, compiled by a Deno that needs no runtime from the network. */
function executable() {
  return compiled ??= (async () => {
    const [deno, bundle] = [`${await conda("deno=1.41.0")}/deno`, await builtBundle()];
    const folder = Deno.makeTempDirSync({ prefix: "beckon-compiled-" });
    addEventListener("unload", () => Deno.removeSync(folder, { recursive: true }));
    // As TypeScript, so that the old Deno translates the syntax that its engine lacks.
    for (const name of readdirSync(bundle)) {
      const text = Deno.readTextFileSync(`${bundle}/${name}`).replace(/("\.\/[\w-]+)\.js"/g, '$1.ts"');
      Deno.writeTextFileSync(
        `${folder}/${name.replace(/js$/, "ts")}`,
        text.replace(/from"node:(util|buffer)"/g, 'from"./node.js"'),
      );
    }
    Deno.copyFileSync(`${ROOT}tests/real/compiled_prelude.js`, `${folder}/entry.js`);
    Deno.copyFileSync(`${ROOT}tests/real/compiled_node.js`, `${folder}/node.js`);
    const options = ["-A", "--no-check", "--unstable-ffi", "--unstable-fs", "--unstable-http", "--output", "beckon"];
    options.push("--v8-flags=--harmony-iterator-helpers,--harmony-set-methods");
    const env = { DENORT_BIN: deno, DENO_DIR: `${folder}/cache`, DENO_NO_UPDATE_CHECK: "1" };
    await must([deno, "compile", ...options, "entry.js"], { cwd: folder, env });
    Deno.removeSync(env.DENO_DIR, { recursive: true });
    return `${folder}/beckon`;
  })();
}

Deno.test("a compiled executable installs itself into CODEX_HOME, and a real turn alerts through it", async () => {
  await using server = receiver();
  await using box = sandbox(postingTo(server));
  await using agent = await codex(box);
  const [home, downloaded] = [`${box.home}/codex home`, `${box.home}/downloaded`];
  Deno.renameSync(`${box.home}/.codex`, home);
  Object.assign(box.env, { CODEX_HOME: home, DENO_DIR: `${box.home}/empty-cache` });
  Deno.copyFileSync(await executable(), downloaded);
  const { code, stderr } = await box.run([downloaded, "install", "codex", "--yes"]);
  assert.equal(code, 0, stderr);
  Deno.removeSync(downloaded);
  assert.deepEqual(readdirSync(`${home}/beckon`).sort(), [".gitignore", "beckon", "codex.json", "codex.sh"]);
  await expectOneAlert(box, server, "codex", () => agent.headless(agent.script({ say: "Done." })));
  assert.match((await box.run([`${box.home}/.local/bin/beckon`, "why"])).stdout, /webhook/);
});

Deno.test("an executable takes over from a bundle in every agent, and open sessions keep their files", async () => {
  await using box = sandbox();
  await install(box, "codex", "claude");
  const { stdout } = await box.run([await executable(), "install", "claude", "--yes"]);
  assert.match(stdout, /Placed.*executable in ~\/\.codex/);
  assert.doesNotMatch(Deno.readTextFileSync(`${box.home}/.codex/beckon/codex.sh`), /hook\.js/);
  const kept = readdirSync(`${box.home}/.codex/beckon`);
  assert.ok(["beckon", "deno", "hook.js"].every((name) => kept.includes(name)));
});

Deno.test("the check that the workflows run on each system passes on a compiled executable", async () => {
  const check = [Deno.execPath(), "test", "-A", "--no-check", "tests/release/check.ts", "--", await executable()];
  assert.match(await must(check, { cwd: ROOT }), /1 passed/);
});
