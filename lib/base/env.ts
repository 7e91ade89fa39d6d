/** Reads one environment variable. */
export type Env = (name: string) => string | undefined;

/** This process's environment. A blank value counts as unset. */
export const processEnv: Env = (name) => Deno.env.get(name) || undefined;

/** Whether this is Windows. */
export const WINDOWS = Deno.build.os === "windows";

export const IS_ROOT = Deno.uid() === 0;

/**
 * The folder that the launcher gave Deno as its HOME, to hide the user's .npmrc. Deno has started by now, so the real
 * one is put back, for Beckon and for every program that it runs.
 */
export const DENO_HOME = restoreHome();

function restoreHome(): string | undefined {
  const real = Deno.env.get("BECKON_USER_HOME");
  if (real === undefined) return undefined;
  const given = Deno.env.get("HOME");
  Deno.env.set("HOME", real);
  Deno.env.delete("BECKON_USER_HOME");
  return given;
}

/** Lists the variables that were given for Deno's own start. A worker must not go on to use them for any session. */
export const ONLY_FOR_DENO = "BECKON_ONLY_FOR_DENO";
for (const name of processEnv(ONLY_FOR_DENO)?.split(" ") ?? []) Deno.env.delete(name);

/** The user's home folder. */
export function userHome(env: Env = processEnv): string {
  return (WINDOWS ? env("USERPROFILE") : undefined) ?? env("HOME") ?? "/";
}
