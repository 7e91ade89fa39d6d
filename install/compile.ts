import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { DENO_HOME } from "../lib/base/env.ts";
import { run } from "../lib/base/run.ts";
import { V8_FLAGS } from "../lib/base/self.ts";

/** The platforms that a release has an executable for. */
export const TARGETS = ["apple-darwin", "unknown-linux-gnu", "pc-windows-msvc"].flatMap((system) =>
  ["x86_64", "aarch64"].map((processor) => `${processor}-${system}`)
);

/** The name of a target's executable in a release. */
export function executableName(target: string): string {
  return `beckon-${target}${target.includes("windows") ? ".exe" : ""}`;
}

/** Lists a bundle's files. An installed folder also holds those of earlier versions. */
export const BUNDLE_LIST = "bundle.json";

/** A file of the sources, by its path from their root. */
export const inCheckout = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Runs Deno, and throws its own complaint if it fails. `download` is what it fetches on its first run. */
async function deno(action: string, download: string, args: string[], cwd: string): Promise<void> {
  // If this Deno was kept from the user's ~/.npmrc, so is the next.
  const options = { cwd, env: { NO_COLOR: "1", ...(DENO_HOME && { HOME: cwd }) }, timeout: 300_000 };
  const { code, stderr, timedOut } = await run([Deno.execPath(), ...args], options);
  if (code === 0) return;
  const cause = stderr.split("Stack backtrace:")[0].replace(/^[^]*?error: /, "").replace(/\s+/g, " ").trim();
  const reason = timedOut ? "it took over five minutes" : explain(cause, download) || `Deno exited with ${code}`;
  throw new Error(`Cannot ${action}: ${reason}`);
}

/** Puts a download that failed into plain words, and leaves any other complaint as it is. */
function explain(cause: string, download: string): string {
  const [, host] = /error sending request for url \(\w+:\/\/(?:[^/@]*@)?([^/)]+)/.exec(cause) ?? [];
  if (host && !cause.includes("certificate")) return `Deno has to download ${download} once, and cannot reach ${host}`;
  return cause.includes("denort") ? `Deno did not get its runtime: ${cause.split("Caused by: ").at(-1)}` : cause;
}

/** Bundles the checkout into `folder`: `hook.js` alone, and `main.js` and `worker.js` with the chunks they share. */
export async function bundle(folder: string): Promise<void> {
  // Under node_modules, where npm puts the sources, Deno does not look for their configuration by itself.
  const options = ["bundle", "--config=deno.json", "--quiet", "--minify", "--frozen-lockfile"];
  const build = (action: string, args: string[]): Promise<void> =>
    deno(action, "its bundler and Beckon's packages", [...options, ...args], inCheckout(""));
  // In one file, every `node:` import would be hoisted to the top, and each command would pay for all of them.
  const split = ["--code-splitting", "--outdir", folder, "scripts/main.ts", "scripts/worker.ts"];
  await build("bundle Beckon", split);
  // The hook never loads these, and inside its file their `node:` imports would be hoisted too.
  const unused = ["installer", "evidence", "follower"].map((name) => `--external=*/${name}.ts`);
  const single = [...unused, "--output", join(folder, "hook.js"), "scripts/hook.ts"];
  await build("bundle the hook", single);
  Deno.writeTextFileSync(join(folder, BUNDLE_LIST), JSON.stringify(readdirSync(folder).sort()));
}

/** Compiles the bundle in `folder` into one executable, for this machine or for `target`. */
export async function compile(folder: string, output: string, target?: string): Promise<void> {
  const options = ["-A", "--no-check", "--no-config", "--no-lock", ...V8_FLAGS];
  if (target) options.push("--target", target);
  const action = `compile${target ? ` for ${target}` : ""}`;
  await deno(action, "its runtime", ["compile", ...options, "--output", output, "main.js"], folder);
}
