import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { executableName, TARGETS } from "../../install/compile.ts";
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

Deno.test("the workflows are clean under actionlint", async () => {
  const workflows = [...Deno.readDirSync(`${ROOT}.github/workflows`)].map(({ name }) => `.github/workflows/${name}`);
  assert.equal(await must([`${await conda("actionlint=1.7.12")}/actionlint`, ...workflows], { cwd: ROOT }), "");
});
