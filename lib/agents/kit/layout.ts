import { join } from "node:path";
import { WINDOWS } from "../../base/env.ts";
import { locationFlags } from "../../base/locations.ts";
import { DENO_RUN } from "../../base/self.ts";
import type { Installation, Layout } from "./installer.ts";

/** The name of the program in each layout. */
export const PROGRAMS: Record<Layout, string> = {
  executable: WINDOWS ? "beckon.exe" : "beckon",
  bundle: WINDOWS ? "deno.exe" : "deno",
};

/** The folder that holds Beckon inside an agent's home. */
export const programFolder = (agentHome: string): string => join(agentHome, "beckon");

/** The command that runs the Beckon in `folder`. */
export function mainCommand(folder: string, layout: Layout, script = "main.js"): string[] {
  const program = join(folder, PROGRAMS[layout]);
  return layout === "executable" ? [program] : [program, ...DENO_RUN, join(folder, script)];
}

/** The installed hook, before its arguments. */
export function hookProgram({ agentHome, layout }: Installation): string[] {
  return [...mainCommand(programFolder(agentHome), layout, "hook.js"), ...layout === "executable" ? ["hook"] : []];
}

/** The installed hook, with its arguments. `options` come straight after the agent's name. */
export function hookCommand(installation: Installation, ...options: string[]): string[] {
  const locations = Object.entries(locationFlags(installation.locations)).flatMap((
    [name, path],
  ) => [`--${name}`, path]);
  return [...hookProgram(installation), installation.agent, ...options, ...locations];
}

/** Whether these words run an installed hook, whatever its home and layout. Any other use of Beckon is the user's. */
export function isHookCommand(words: unknown[]): boolean {
  const program = /[\\/]beckon[\\/](beckon(\.exe)?\0hook|deno(\.exe)?\0run\0.*[\\/]beckon[\\/]hook\.js)\0/;
  return program.test(words.join("\0"));
}
