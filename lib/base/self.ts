import { DENO_HOME, userHome } from "./env.ts";

/**
 * Helper threads and optimising compilers cost a short process more than they give, and with a small young generation
 * and its own calls of the collector a waiting worker stays small. All our processes use the same flags, because they share Deno's code cache.
 */
export const V8_FLAGS = ["single-threaded", "no-opt", "no-maglev", "max-semi-space-size=1", "expose-gc"]
  .map((flag) => `--v8-flags=--${flag}`);

const RUN = ["run", "-A", "--no-lock", ...V8_FLAGS];

/** Runs a script that needs no packages. A hook runs in someone's project, whose deno.json must not count. */
export const DENO_RUN = [...RUN, "--no-config"];

/** Runs the hook from its sources, as a plugin does. Without the flag Deno reads every lazy import, which costs 14%. */
export const DENO_RUN_SOURCES = [...DENO_RUN, "--unstable-lazy-dynamic-imports"];

/** Deno would otherwise look for its own updates, and put a stand-in for `node` on the PATH of our children. */
export const DENO_VARIABLES = { DENO_NO_UPDATE_CHECK: "1", DENO_DISABLE_NODE_SHIM: "1" };

/** Set for someone's own project, each of these would make Deno load other code, print, write files or not start. */
export const DISTURBING_VARIABLES = [
  ...["NODE_OPTIONS", "NODE_CHANNEL_FD", "NODE_V8_COVERAGE", "OTEL_DENO"],
  ...["DENO_V8_FLAGS", "DENO_COVERAGE_DIR", "DENO_AUDIT_PERMISSIONS", "DENO_PERMISSION_BROKER_PATH"],
];

/**
 * The command line that runs one of Beckon's own entry points. There are three layouts: the compiled executable; the
 * bundle, where `main.js`, `worker.js` and all chunks share one folder; and a checkout.
 */
export function selfCommand(entry: "main" | "worker"): string[] {
  // Linux adds this to the path of a running program once an upgrade has replaced it.
  const program = Deno.execPath().replace(/ \(deleted\)$/, "");
  if (Deno.build.standalone) return entry === "main" ? [program] : [program, entry];
  // Unless a checkout's deno.json is named, Deno refuses to run its sources from under node_modules.
  const [flags, script] = import.meta.url.endsWith(".ts")
    ? [[...RUN, `--config=${import.meta.dirname}/../../deno.json`], `../../scripts/${entry}.ts`]
    : [DENO_RUN, `${entry}.js`];
  // Joined by hand, because the first use of URL costs the hook 0.2 ms.
  return [program, ...flags, "--quiet", import.meta.url.replace(/[^/]*$/, script)];
}

/** The variables with which `selfCommand` starts as this process did. */
export function selfEnvironment(): Record<string, string> {
  return DENO_HOME ? { ...DENO_VARIABLES, HOME: DENO_HOME, BECKON_USER_HOME: userHome() } : DENO_VARIABLES;
}
