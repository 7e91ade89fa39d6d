import { join } from "node:path";
import { WINDOWS } from "../../base/env.ts";
import { locationFlags } from "../../base/locations.ts";
import { DENO_RUN, DENO_VARIABLES, DISTURBING_VARIABLES } from "../../base/self.ts";
import type { Installation, Layout } from "./installer.ts";

/** The name of the program in each layout. */
export const PROGRAMS: Record<Layout, string> = {
  executable: WINDOWS ? "beckon.exe" : "beckon",
  bundle: WINDOWS ? "deno.exe" : "deno",
};

/** The folder that holds Beckon inside an agent's home. */
export const programFolder = (agentHome: string): string => join(agentHome, "beckon");

/** The command that runs the Beckon in `folder`. */
export function mainCommand(folder: string, layout: Layout): string[] {
  const program = join(folder, PROGRAMS[layout]);
  return layout === "executable" ? [program] : [program, ...DENO_RUN, join(folder, "main.js")];
}

/** On Windows an entry holds these words, and an agent may trust it by its text. So they never follow `DENO_RUN`. */
const WINDOWS_HOOK_RUN = [
  ...["run", "-A", "--no-lock"],
  ...["single-threaded", "no-opt", "no-maglev", "max-semi-space-size=1"].map((flag) => `--v8-flags=--${flag}`),
  "--no-config",
];

/** With every function compiled at once, the code cache holds them all, which saves a hook that raises a tenth. */
const HOOK_RUN = [...DENO_RUN, "--v8-flags=--no-lazy"];

/** The installed hook, before its arguments. */
export function hookProgram({ agentHome, layout }: Installation): string[] {
  const folder = programFolder(agentHome);
  const words = layout === "executable"
    ? ["hook"]
    : [...WINDOWS ? WINDOWS_HOOK_RUN : HOOK_RUN, join(folder, "hook.js")];
  return [join(folder, PROGRAMS[layout]), ...words];
}

/** The installed hook with its arguments, as the launcher starts it. On Windows the agent does. */
export function directHookCommand(installation: Installation): string[] {
  const options = Object.entries(locationFlags(installation.locations)).flatMap(([name, path]) => [`--${name}`, path]);
  return [...hookProgram(installation), installation.agent, ...options];
}

/** The environment for a trial run of `mainCommand`: that of the launcher, but with no cache to leave behind. */
export function trialEnvironment(folder: string): Record<string, string | undefined> {
  if (WINDOWS) return {};
  const cleaned = Object.fromEntries(DISTURBING_VARIABLES.map((name) => [name, undefined]));
  return { ...cleaned, ...DENO_VARIABLES, HOME: folder, DENO_DIR: "/dev/null" };
}
