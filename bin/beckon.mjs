#!/usr/bin/env node
// The npm package's command. It only starts Beckon on the Deno that npm fetched for this machine.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { fileURLToPath } from "node:url";

const MUSL = "That Deno does not run on musl systems, such as Alpine.";

const inPackage = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

function fail(text) {
  console.error(`beckon: ${text}`);
  process.exit(1);
}

function findDeno() {
  const { platform, arch } = process;
  const name = `@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}`;
  try {
    return createRequire(import.meta.url).resolve(`${name}/${platform === "win32" ? "deno.exe" : "deno"}`);
  } catch {
    fail(
      `Cannot find Deno, which Beckon runs on: npm did not install ${name}. If npm is set to leave out optional ` +
        `packages, run it with --include=optional. In a clone, run npm install first. ${MUSL}`,
    );
  }
}

// A release holds the bundle. From a git URL there are only the sources, and Deno runs those under node_modules only
// when their configuration is named.
const entry = existsSync(inPackage("bundle/main.js"))
  ? ["--no-config", "--no-lock", inPackage("bundle/main.js")]
  : ["--config", inPackage("deno.json"), "--frozen", inPackage("scripts/main.ts")];

const deno = findDeno();
// Ctrl-C reaches Beckon too, and the shell's prompt must not come back before Beckon has tidied up.
process.on("SIGINT", () => {});
const { status, error } = spawnSync(deno, ["run", "-A", ...entry, ...process.argv.slice(2)], {
  stdio: "inherit",
  env: { ...process.env, DENO_NO_UPDATE_CHECK: "1" },
});
if (error) fail(`Cannot start "${deno}": ${error.message}. ${MUSL}`);
process.exit(status ?? 130);
