// Installs the real programs on first use, at pinned versions, into a cache outside the repository.
import { existsSync } from "node:fs";
import { userHome } from "../../../lib/base/env.ts";
import { removeIfThere } from "../../../lib/base/files.ts";
import { run } from "../../../lib/base/run.ts";

const CACHE = Deno.env.get("BECKON_TEST_CACHE") ??
  `${Deno.env.get("XDG_CACHE_HOME") ?? `${userHome()}/.cache`}/beckon-tests`;

/** Runs a program that has to succeed, and returns what it printed. Takes the options of `run`. */
export async function must(command, options = {}) {
  const { code, stdout, stderr } = await run(command, { timeout: 900_000, ...options }).catch((cause) => {
    throw new Error(`Cannot start "${command[0]}", which the real tests need on PATH`, { cause });
  });
  if (code !== 0) throw new Error(`"${command.join(" ")}" exited with ${code}\n${stdout}${stderr}`);
  return stdout;
}

async function locked(name, work) {
  Deno.mkdirSync(CACHE, { recursive: true });
  using file = Deno.openSync(`${CACHE}/${name}.lock`, { create: true, write: true });
  await file.lock(true);
  return await work();
}

/** The cache's folder of this name. `fill(folder)` makes it once, however many processes ask at the same time. */
export async function cached(name, fill) {
  name = name.replace(/[^\w.-]+/g, "_");
  const folder = `${CACHE}/${name}`;
  const complete = `${folder}/.complete`;
  await locked(name, async () => {
    if (existsSync(complete)) return;
    removeIfThere(folder);
    await fill(folder);
    Deno.writeTextFileSync(complete, "");
  });
  return folder;
}

/** Installs the Debian packages that are missing. Needs root only if some are. */
export async function debian(...packages) {
  const installed = async () => {
    const { code, stdout } = await run(["dpkg-query", "-W", "-f", "${db:Status-Status}\n", ...packages]);
    return code === 0 && stdout.trim().split("\n").every((status) => status === "installed");
  };
  if (await installed()) return;
  if (Deno.uid() !== 0) {
    throw new Error(`Cannot install as this user: run "sudo apt-get install ${packages.join(" ")}"`);
  }
  const apt = (...args) =>
    must(["apt-get", "-qy", "-o", "DPkg::Lock::Timeout=600", ...args], { env: { DEBIAN_FRONTEND: "noninteractive" } });
  await locked("apt", async () => {
    if (await installed()) return;
    await apt("update");
    await apt("install", "--no-install-recommends", ...packages);
  });
}

/** The `bin` folder of a conda-forge package, given as `name=version`. */
export async function conda(spec) {
  const create = (folder) => must(["micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", spec]);
  return `${await cached(`conda-${spec}`, create)}/bin`;
}

/** The `node_modules` folder that holds an npm package, given as `name@version`. `flags` go to `npm install`. */
export async function npm(spec, ...flags) {
  const install = (folder) => must(["npm", "install", "--prefix", folder, "--no-audit", "--no-fund", ...flags, spec]);
  return `${await cached(`npm-${spec}`, install)}/node_modules`;
}

/**
 * Puts an agent's real command, and the Node that launches it, on a sandbox's PATH. Returns the command's path.
 * `source` is its npm package as `name@version`, or a function that is given Node's `bin` folder, installs the agent
 * and returns its `node_modules`.
 */
export async function addAgent(box, command, source) {
  const node = await conda("nodejs=24.16.0");
  const bin = `${await (typeof source === "string" ? npm(source) : source(node))}/.bin`;
  box.env.PATH = `${bin}:${node}:${box.env.PATH}`;
  return `${bin}/${command}`;
}
