/**
 * Helper threads and optimising compilers cost a short process more than they give, and with a small young generation
 * a waiting worker stays small. All our processes use the same flags, because they share Deno's code cache.
 */
export const V8_FLAGS = ["single-threaded", "no-opt", "no-maglev", "max-semi-space-size=1"]
  .map((flag) => `--v8-flags=--${flag}`);

const RUN = ["run", "-A", "--no-lock", ...V8_FLAGS];

/** Runs a script that needs no packages. A hook runs in someone's project, whose deno.json must not count. */
export const DENO_RUN = [...RUN, "--no-config"];

/** Runs the hook from its sources, as a plugin does. Without the flag Deno reads every lazy import, which costs 14%. */
export const DENO_RUN_SOURCES = [...DENO_RUN, "--unstable-lazy-dynamic-imports"];

/**
 * The command line that runs one of Beckon's own entry points. There are three layouts: the compiled executable; the
 * bundle, where `main.js`, `worker.js` and all chunks share one folder; and a checkout.
 */
export function selfCommand(entry: "main" | "worker"): string[] {
  if (Deno.build.standalone) return entry === "main" ? [Deno.execPath()] : [Deno.execPath(), entry];
  // Deno finds a checkout's deno.json from the script's path.
  const [flags, script] = import.meta.url.endsWith(".ts")
    ? [RUN, `../../scripts/${entry}.ts`]
    : [DENO_RUN, `${entry}.js`];
  // Joined by hand, because the first use of URL costs the hook 0.2 ms.
  return [Deno.execPath(), ...flags, "--quiet", import.meta.url.replace(/[^/]*$/, script)];
}
