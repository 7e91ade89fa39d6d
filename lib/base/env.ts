/** Reads one environment variable. */
export type Env = (name: string) => string | undefined;

/** This process's environment. A blank value counts as unset. */
export const processEnv: Env = (name) => Deno.env.get(name) || undefined;

/** Whether this is Windows. */
export const WINDOWS = Deno.build.os === "windows";

/** The user's home folder. */
export function userHome(env: Env = processEnv): string {
  return (WINDOWS ? env("USERPROFILE") : undefined) ?? env("HOME") ?? "/";
}
