#!/usr/bin/env node
// The npm package's command. It only starts Beckon on the Deno that npm fetched for this machine.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { fileURLToPath } from "node:url";

const MUSL = "There is no Deno on npm for musl systems, such as Alpine.";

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

const hasBundle = existsSync(inPackage("bundle/main.js"));
// From a git URL there are only the sources, and Deno runs those under node_modules only if their deno.json is named.
const entry = hasBundle
  ? ["--no-config", "--no-lock", inPackage("bundle/main.js")]
  : ["--config", inPackage("deno.json"), "--frozen", inPackage("scripts/main.ts")];

// Deno obeys NODE_OPTIONS, which is meant for Node.
const env = { ...process.env, NODE_OPTIONS: undefined, DENO_NO_UPDATE_CHECK: "1" };
// Deno does not start if ~/.npmrc has a line that it dislikes, and the bundle needs no registry. Beckon puts HOME back.
if (hasBundle && env.HOME) Object.assign(env, { BECKON_USER_HOME: env.HOME, HOME: inPackage("bin") });

const deno = findDeno();
// Ctrl-C reaches Beckon too, and the shell's prompt must not come back before Beckon has tidied up.
process.on("SIGINT", () => {});
const { status, error } = spawnSync(deno, ["run", "-A", ...entry, ...process.argv.slice(2)], { stdio: "inherit", env });
if (error) fail(`Cannot start "${deno}": ${error.message}. ${MUSL}`);
process.exit(status ?? 130);
