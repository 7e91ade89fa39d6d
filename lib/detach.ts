import { startHidden } from "../windows/start_hidden.ts";

/**
 * Starts a program that outlives this one. An agent waits for whatever holds its hook's streams, and kills whatever
 * stays in the hook's process group, so the program gets neither.
 */
export function startDetached(command: string[], cwd: string, env: Record<string, string>): void {
  if (Deno.build.os === "windows") return startHidden(command, cwd, env);
  const streams = { stdin: "null", stdout: "null", stderr: "null" } as const;
  new Deno.Command(command[0], { args: command.slice(1), detached: true, cwd, env, ...streams }).spawn().unref();
}
