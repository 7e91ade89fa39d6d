import { cpSync, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Layout } from "../lib/agents/kit/installer.ts";
import { mainCommand, PROGRAMS, trialEnvironment } from "../lib/agents/kit/layout.ts";
import { readIfThere } from "../lib/base/files.ts";
import { run } from "../lib/base/run.ts";
import { bundle, BUNDLE_LIST, compile } from "./compile.ts";

/** The files to install, as names and where each is now. A file comes after those that it loads. */
export interface Program {
  layout: Layout;
  files: [name: string, source: string][];
  /** What the person should know about how it was made. */
  warnings: string[];
}

/** Does a long piece of work, and shows that it is going on. */
export type Step = <T>(label: string, work: () => Promise<T>) => Promise<T>;

const ENTRIES = ["worker.js", "main.js", "hook.js"];

/** Whether this Beckon runs from its sources. */
const FROM_CHECKOUT = import.meta.url.endsWith(".ts");
/** The sources are compiled, and so is the npm package's bundle. An installed bundle stays as it is. */
const CAN_COMPILE = FROM_CHECKOUT || import.meta.url.includes("/node_modules/");

const HOMEBREW_DENO = "This Deno is Homebrew's, so the copy that the hooks run needs Homebrew's libraries, and stops " +
  "working if a brew upgrade replaces them. The npm package and the released executables need none.";

/** The layout that `obtainProgram` gives if nothing goes wrong. */
export function expectedLayout(mayCompile: boolean): Layout {
  return Deno.build.standalone || (CAN_COMPILE && mayCompile) ? "executable" : "bundle";
}

function bundleIn(folder: string): Program {
  const listed: string[] = JSON.parse(readIfThere(join(folder, BUNDLE_LIST)) ?? "[]");
  const names = [...listed.filter((name) => !ENTRIES.includes(name)), BUNDLE_LIST, ...ENTRIES];
  const missing = names.find((name) => !existsSync(join(folder, name)));
  if (missing) throw new Error(`Cannot find "${join(folder, missing)}": install from a checkout or a release`);
  const scripts = names.map((name): [string, string] => [name, join(folder, name)]);
  const warnings = Deno.realPathSync(Deno.execPath()).includes("/Cellar/") ? [HOMEBREW_DENO] : [];
  return { layout: "bundle", files: [[PROGRAMS.bundle, Deno.execPath()], ...scripts], warnings };
}

/** Throws unless the Beckon in `folder` starts and answers. */
export async function checkStarts(folder: string, layout: Layout): Promise<string> {
  const command = mainCommand(folder, layout);
  const unstarted = (error: Error) => ({ stdout: "", stderr: error.message });
  const { stdout, stderr } = await run([...command, "--version"], { timeout: 60_000, env: trialEnvironment(folder) })
    .catch(unstarted);
  const version = /^beckon (\S+)/.exec(stdout)?.[1];
  if (version) return version;
  throw new Error(`Cannot run "${command[0]}": ${stderr.trim().split("\n")[0] || "it does not answer as Beckon"}`);
}

const executableAt = (path: string): Program => (
  { layout: "executable", files: [[PROGRAMS.executable, path]], warnings: [] }
);

/** The running Beckon as files to install. What has to be built first is built in `scratch`. */
export async function obtainProgram(scratch: string, mayCompile: boolean, step: Step): Promise<Program> {
  if (Deno.build.standalone) return executableAt(Deno.execPath());
  const folder = FROM_CHECKOUT ? scratch : dirname(fileURLToPath(import.meta.url));
  if (FROM_CHECKOUT) await step("Bundling", () => bundle(scratch));
  const bundled = bundleIn(folder);
  if (expectedLayout(mayCompile) === "bundle") return bundled;
  try {
    // Under node_modules, Deno would take the bundle for a dependency.
    if (folder !== scratch) cpSync(folder, scratch, { recursive: true });
    const executable = join(scratch, PROGRAMS.executable);
    await step("Compiling, which downloads a runtime (--no-compile skips that)", async () => {
      await compile(scratch, executable);
      await checkStarts(scratch, "executable");
    });
    return executableAt(executable);
  } catch (error) {
    const fallback = `${(error as Error).message}. Installing Deno and the bundle instead.`;
    return { ...bundled, warnings: [fallback, ...bundled.warnings] };
  }
}
