import { existsSync } from "node:fs";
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
  /** Why a checkout that was to be compiled is a bundle. */
  fallback?: string;
}

const ENTRIES = ["worker.js", "main.js", "hook.js"];

/** Whether this Beckon runs from its sources. */
export const FROM_CHECKOUT = import.meta.url.endsWith(".ts");

/** The layout that `obtainProgram` gives if nothing goes wrong. */
export function expectedLayout(mayCompile: boolean): Layout {
  return Deno.build.standalone || (FROM_CHECKOUT && mayCompile) ? "executable" : "bundle";
}

function bundleIn(folder: string): Program {
  const listed: string[] = JSON.parse(readIfThere(join(folder, BUNDLE_LIST)) ?? "[]");
  const names = [...listed.filter((name) => !ENTRIES.includes(name)), BUNDLE_LIST, ...ENTRIES];
  const missing = names.find((name) => !existsSync(join(folder, name)));
  if (missing) throw new Error(`Cannot find "${join(folder, missing)}": install from a checkout or a release`);
  const scripts = names.map((name): [string, string] => [name, join(folder, name)]);
  return { layout: "bundle", files: [[PROGRAMS.bundle, Deno.execPath()], ...scripts] };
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

/** The running Beckon as files to install. A checkout is built first, in `scratch`. */
export async function obtainProgram(scratch: string, mayCompile: boolean): Promise<Program> {
  if (Deno.build.standalone) return { layout: "executable", files: [[PROGRAMS.executable, Deno.execPath()]] };
  if (!FROM_CHECKOUT) return bundleIn(dirname(fileURLToPath(import.meta.url)));
  await bundle(scratch);
  if (!mayCompile) return bundleIn(scratch);
  const executable = join(scratch, PROGRAMS.executable);
  try {
    await compile(scratch, executable);
    await checkStarts(scratch, "executable");
    return { layout: "executable", files: [[PROGRAMS.executable, executable]] };
  } catch (error) {
    return { ...bundleIn(scratch), fallback: (error as Error).message };
  }
}
