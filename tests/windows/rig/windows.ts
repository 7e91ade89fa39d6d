// A running Windows: Wine with a display, the real deno.exe, and a copy of the checkout.
import { cpSync } from "node:fs";
import { run } from "../../../lib/base/run.ts";
import { debian, must, npm } from "../../real/rig/parts.ts";
import { owning, scratch, service } from "../../real/rig/service.ts";
import { ROOT } from "../../support/sandbox.ts";
import { inside, TEMPLATE, wineTree } from "./debian.ts";

export const DENO = "C:\\tools\\deno.exe";
export const CHECKOUT = "C:\\checkout";

const WINE = "/usr/lib/wine/wine64";
const SERVER = "/usr/lib/wine/wineserver64";
const POWERSHELL = "/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/powershell.exe";
const LEFT_OUT = /\/(\.git|dist|node_modules)$/;

/** Fills drive C. The Windows folder stays the template's, which is read-only, as it is for a user who is no admin. */
async function prepare(prefix, tree) {
  const drive = `${prefix}/drive_c`;
  const ours = (path) => !path.endsWith("/drive_c/windows") && !path.endsWith("/dosdevices/z:");
  cpSync(tree + TEMPLATE, prefix, { recursive: true, verbatimSymlinks: true, filter: ours });
  Deno.mkdirSync(`${prefix}/drive_d`);
  Deno.symlinkSync("../drive_d", `${prefix}/dosdevices/d:`);
  Deno.renameSync(`${drive}/users`, `${drive}/Users`);
  Deno.symlinkSync(`${TEMPLATE}/drive_c/windows`, `${drive}/windows`);
  cpSync(ROOT, `${drive}/checkout`, { recursive: true, filter: (path) => !LEFT_OUT.test(path) });
  cpSync(await fromNpm("@deno/win32-x64", Deno.version.deno, "deno.exe"), `${drive}/tools/deno.exe`);

  // Deno's cache gets the packages and the bundler from ours, so that nothing in Windows needs the network.
  await must([Deno.execPath(), "install", "--frozen"], { cwd: ROOT });
  await must([Deno.execPath(), "bundle", `${ROOT}windows/wide.ts`]);
  const { denoDir } = JSON.parse(await must([Deno.execPath(), "info", "--json"]));
  for (const name of Object.keys(JSON.parse(Deno.readTextFileSync(`${ROOT}deno.lock`)).npm)) {
    const folder = name.replace(/@[^@]+$/, "");
    for (const { name: registry } of Deno.readDirSync(`${denoDir}/npm`)) {
      await run(["cp", "-r", "--parents", `npm/${registry}/${folder}`, `${drive}/tools`], { cwd: denoDir });
    }
  }
  for (const { name } of Deno.readDirSync(`${denoDir}/dl`)) {
    const version = name.match(/^esbuild-([\d.]+)/)?.[1];
    if (!version) continue;
    const esbuild = await fromNpm("@esbuild/win32-x64", version, "esbuild.exe");
    cpSync(esbuild, `${drive}/tools/dl/${name}/esbuild-win32-x64.exe`);
  }
}

/** A file of an npm package that is meant for Windows. */
export async function fromNpm(name, version, file) {
  return `${await npm(`${name}@${version}`, "--force")}/${name}/${file}`;
}

/** Starts Windows. Use with `await using`. */
export async function windows() {
  const tree = await wineTree();
  await debian("xvfb");
  await using stack = new AsyncDisposableStack();
  const top = scratch(stack);
  await prepare(`${top}/prefix`, tree);
  const screen = stack.use(service(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"], {}));
  const display = await screen.firstLine();
  const socket = `/tmp/.X11-unix/X${display}`;
  const mounts = [
    "--ro-bind",
    tree,
    "/",
    "--bind",
    top,
    "/tmp",
    "--ro-bind",
    socket,
    socket,
    "--chdir",
    "/tmp/prefix/drive_c",
  ];
  const env = { WINEPREFIX: "/tmp/prefix", DISPLAY: `:${display}`, WINEDEBUG: "-all,trace+process,trace+sapi" };
  // Every Windows process, however deep, inherits Wine's own standard error, which makes it a log of them all.
  const unix = (...command) => [...inside(mounts, env), "sh", "-c", 'exec "$@" 2>>/tmp/trace', "sh", ...command];

  await must(unix(SERVER, "--persistent"));
  stack.defer(async () => {
    await run(unix(SERVER, "--kill"), { timeout: 30_000 });
    await run(unix(SERVER, "--wait"), { timeout: 30_000 });
  });
  await must(unix(WINE, "wineboot"));

  const guest = (name) => `${CHECKOUT}\\tests\\windows\\guest\\${name}`;
  const machine = {
    /** Where a path on drive C or D is for us. */
    path: (path) => `${top}/prefix/drive_${path[0].toLowerCase()}${path.slice(2).replaceAll("\\", "/")}`,
    /** The command line that runs a script of `tests/windows/guest`. */
    guest: (name) => [DENO, "run", "-A", "--no-config", guest(name)],
    /** What Wine has logged since the start: each new process, and each call to SAPI. */
    trace: () => Deno.readTextFileSync(`${top}/trace`),
    /**
     * Runs a program as an agent does, and waits for its exit and for the end of its output.
     * Takes `input`, `env`, `cwd`, and `raw`, which leaves the arguments unquoted.
     */
    async run(command, { env = {}, ...options } = {}) {
      const settings = { DENO_DIR: "C:\\tools", DENO_NO_UPDATE_CHECK: "1", NO_COLOR: "1" };
      const input = JSON.stringify({ command, env: { ...settings, ...env }, ...options });
      const launcher = [DENO, "run", "-A", "--no-config", guest("launch.ts")];
      const call = unix("env", "DENO_NO_UPDATE_CHECK=1", WINE, ...launcher);
      const { code, stdout } = await run(call, { input, timeout: 180_000 });
      if (code !== 0) throw new Error(`Cannot run "${command.join(" ")}"\n${machine.trace().slice(-2000)}`);
      return JSON.parse(stdout);
    },
    /** Runs a program that has to succeed, and returns what it printed. */
    async must(command, options = {}) {
      const { code, stdout, stderr } = await machine.run(command, options);
      if (code !== 0) throw new Error(`"${command.join(" ")}" exited with ${code}\n${stdout}${stderr}`);
      return stdout;
    },
    /** Runs a `commandWindows` line as Codex does where there is no PowerShell. */
    cmd: (line, options = {}) => machine.run(["cmd.exe", "/c", `"${line}"`], { raw: true, ...options }),
    /** The command line of every process that has been started. */
    started: () =>
      [...machine.trace().matchAll(/CreateProcessInternalW app .* cmdline L"(.*)/g)].map(([, line]) => line),
    /** Puts Wine's PowerShell, which does nothing, on the PATH of `env` under both its names. */
    addPowerShell(env) {
      for (const name of ["powershell", "pwsh"]) cpSync(tree + POWERSHELL, machine.path(`C:\\shells\\${name}.exe`));
      env.PATH += ";C:\\shells";
    },
    /** The visible top-level windows, as `{ kind, text }`. */
    screen: async () => JSON.parse(await machine.must(machine.guest("screen.ts"))),
  };
  return owning(stack, machine);
}
