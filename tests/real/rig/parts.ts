// Installs the real programs on first use, at pinned versions, into a cache outside the repository.
import { createHash } from "node:crypto";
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

// Left free, this dsh resolves newer cordis packages, and its web server dies at start for want of a service.
const DSH = JSON.stringify({
  dependencies: { "@deepseek-ai/dsh": "0.1.0-rc.8" },
  pnpm: {
    overrides: {
      "@deepseek-ai/cordis": "4.0.1",
      "@deepseek-ai/cordis-plugin-group": "1.0.1",
      "@deepseek-ai/cordis-plugin-hmr": "1.0.16",
      "@deepseek-ai/cordis-plugin-include": "1.0.6",
      "@deepseek-ai/cordis-plugin-loader": "1.0.2",
      "@deepseek-ai/cordis-plugin-timer": "1.1.3",
    },
  },
});

// npm takes minutes to resolve dsh's tree, and pnpm seconds.
async function dsh(node) {
  const pnpm = `${await npm("pnpm@10.34.11")}/.bin/pnpm`;
  const folder = await cached(`dsh-${createHash("sha256").update(DSH).digest("hex").slice(0, 8)}`, async (cwd) => {
    Deno.mkdirSync(cwd);
    Deno.writeTextFileSync(`${cwd}/package.json`, DSH);
    await must([pnpm, "install", "--config.node-linker=hoisted"], {
      cwd,
      env: { PATH: `${node}:${Deno.env.get("PATH")}` },
    });
  });
  return `${folder}/node_modules`;
}

const AGENTS = {
  codex: () => npm("@openai/codex@0.177.4"),
  claude: () => npm("@anthropic-ai/claude-code@2.1.358"),
  reasonix: () => npm("reasonix@1.38.11"),
  dsh,
};

/** Puts an agent's real command, and the Node that launches it, on a sandbox's PATH. Returns the command's path. */
export async function addAgent(box, name) {
  const node = await conda("nodejs=24.16.0");
  const bin = `${await AGENTS[name](node)}/.bin`;
  box.env.PATH = `${bin}:${node}:${box.env.PATH}`;
  return `${bin}/${name}`;
}
