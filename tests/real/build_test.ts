import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { cpSync, readdirSync } from "node:fs";
import { parse } from "yaml";
import { executableName, TARGETS } from "../../install/compile.ts";
import { DENO_RUN } from "../../lib/base/self.ts";
import { builtBundle, install } from "../install/installed.ts";
import { ROOT, sandbox } from "../support/sandbox.ts";
import { conda, must, npm } from "./rig/parts.ts";

const u32 = (file, at) => file.readUInt32LE(at);
const elf = (machine) => (file) => file.toString("latin1", 0, 4) === "\x7fELF" && file.readUInt16LE(18) === machine;
const machO = (processor) => (file) => u32(file, 0) === 0xfeedfacf && u32(file, 4) === processor;
const pe = (machine) => (file) =>
  file.toString("latin1", 0, 2) === "MZ" && u32(file, u32(file, 60)) === 0x4550 &&
  file.readUInt16LE(u32(file, 60) + 4) === machine;

// Each target's Deno stands in for the runtime, so the file has the right format and holds Beckon, but does not run it.
const PLATFORMS = {
  "x86_64-apple-darwin": ["darwin-x64", "deno", machO(0x01000007)],
  "aarch64-apple-darwin": ["darwin-arm64", "deno", machO(0x0100000c)],
  "x86_64-unknown-linux-gnu": ["linux-x64-glibc", "deno", elf(62)],
  "aarch64-unknown-linux-gnu": ["linux-arm64-glibc", "deno", elf(183)],
  "x86_64-pc-windows-msvc": ["win32-x64", "deno.exe", pe(0x8664)],
  "aarch64-pc-windows-msvc": ["win32-arm64", "deno.exe", pe(0xaa64)],
};

for (const target of TARGETS) {
  Deno.test(`the build for ${target} has that platform's format, holds Beckon, and matches its checksum`, async () => {
    await using box = sandbox();
    const [platform, program, hasFormat] = PLATFORMS[target];
    const runtime = `${await npm(`@deno/${platform}@${Deno.version.deno}`, "--force")}/@deno/${platform}/${program}`;
    const { code, stderr } = await box.script("scripts/build.ts", ["--target", target], {
      env: { DENORT_BIN: runtime },
    });
    assert.equal(code, 0, stderr);
    const file = Buffer.from(Deno.readFileSync(`${box.project}/dist/${executableName(target)}`).buffer);
    assert.ok(hasFormat(file));
    assert.ok(file.includes("Which agents should call you back?"));
    await must(["sha256sum", "--check", "--strict", "SHA256SUMS"], { cwd: `${box.project}/dist` });
  });
}

Deno.test("install never places a compiled file that does not run Beckon", async () => {
  await using box = sandbox();
  const { stdout } = await box.script("install.ts", ["codex", "--yes"], { env: { DENORT_BIN: Deno.execPath() } });
  assert.match(stdout, /does not answer as Beckon\. Installing Deno and the bundle instead/);
});

Deno.test("an install from Homebrew's Deno says that the copy needs Homebrew's libraries", async () => {
  await using box = sandbox();
  const brewed = `${box.home}/homebrew/Cellar/deno/${Deno.version.deno}/bin/deno`;
  cpSync(Deno.execPath(), brewed);
  const main = `${await builtBundle()}/main.js`;
  const { stdout } = await box.run([brewed, ...DENO_RUN, main, "install", "codex", "--yes", "--no-compile"]);
  assert.match(stdout, /needs Homebrew's libraries/);
  assert.doesNotMatch(await install(box, "codex"), /Homebrew/);
});

Deno.test("with no network, a first build says what Deno has to download", async () => {
  await using box = sandbox();
  const build = ["unshare", "--map-root-user", "--net", Deno.execPath(), "run", "-A", `${ROOT}scripts/build.ts`];
  const { code, stderr } = await box.run([...build, "--package"], { env: { DENO_DIR: `${box.home}/empty-cache` } });
  assert.equal(code, 1);
  assert.match(stderr, /^Cannot bundle Beckon: Deno has to download its bundler .* once, and cannot reach \S+\n$/);
});

Deno.test("the npm package's command says so when npm has left Deno out", async () => {
  await using box = sandbox();
  cpSync(`${ROOT}bin`, `${box.home}/beckon/bin`, { recursive: true });
  const { code, stderr } = await box.run([
    `${await conda("nodejs=24.16.0")}/node`,
    `${box.home}/beckon/bin/beckon.mjs`,
  ]);
  assert.equal(code, 1);
  assert.match(stderr, /^beckon: Cannot find Deno.*--include=optional.*musl/);
});

Deno.test("each target of a release is built and run on a machine of its own kind", () => {
  const { executable } = parse(Deno.readTextFileSync(`${ROOT}.github/workflows/test.yml`)).jobs;
  const targetOf = (os) => {
    const isArm = os.startsWith("macos") ? !os.endsWith("intel") : os.endsWith("arm");
    const system = { ubuntu: "unknown-linux-gnu", macos: "apple-darwin", windows: "pc-windows-msvc" }[os.split("-")[0]];
    return `${isArm ? "aarch64" : "x86_64"}-${system}`;
  };
  const { include } = executable.strategy.matrix;
  assert.deepEqual(include.map(({ os }) => targetOf(os)), include.map(({ target }) => target));
  assert.deepEqual(include.map(({ target }) => target).sort(), TARGETS.toSorted());
});

Deno.test("a release gathers the builds' files with their checksums, and stops at one that has changed", async () => {
  await using box = sandbox();
  const { steps } = parse(Deno.readTextFileSync(`${ROOT}.github/workflows/release.yml`)).jobs.release;
  const gather = () => box.run(["bash", "-ec", steps.find(({ name }) => name?.startsWith("Gather")).run]);
  const names = [...TARGETS.map(executableName), "beckon-1.0.0.tgz"];
  for (const name of names) {
    box.write(`project/built/${name}/${name}`, name);
    await must(["sh", "-c", `sha256sum ${name} > SHA256SUMS`], { cwd: `${box.project}/built/${name}` });
  }
  assert.equal((await gather()).code, 0);
  assert.deepEqual(readdirSync(`${box.project}/dist`).sort(), ["SHA256SUMS", ...names].sort());
  Deno.removeSync(`${box.project}/dist`, { recursive: true });
  box.write(`project/built/${names[0]}/${names[0]}`, "changed");
  assert.equal((await gather()).code, 1);
});

Deno.test("the workflows are clean under actionlint", async () => {
  const workflows = [...Deno.readDirSync(`${ROOT}.github/workflows`)].map(({ name }) => `.github/workflows/${name}`);
  assert.equal(await must([`${await conda("actionlint=1.7.12")}/actionlint`, ...workflows], { cwd: ROOT }), "");
});
