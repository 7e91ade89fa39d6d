import { DENO_HOME, ONLY_FOR_DENO, userHome } from "./env.ts";

/**
 * Helper threads and optimising compilers cost a short process more than they give, and with a small young generation
 * and its own calls of the collector a waiting worker stays small. All our processes use the same flags, because they
 * share Deno's code cache.
 */
export const V8_FLAGS = ["single-threaded", "no-opt", "no-maglev", "max-semi-space-size=1", "expose-gc"]
  .map((flag) => `--v8-flags=--${flag}`);

/** Runs a script that needs no packages. A hook runs in someone's project, whose deno.json must not count. */
export const DENO_RUN = ["run", "-A", "--no-lock", ...V8_FLAGS, "--no-config"];

const FROM_SOURCES = import.meta.url.endsWith(".ts");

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
  // Unless a checkout's deno.json is named, Deno refuses to run its sources from under node_modules. Without its lock
  // file, Deno asks the registry about packages that are not even used.
  const locked = ["run", "-A", ...V8_FLAGS, "--frozen", `--config=${import.meta.dirname}/../../deno.json`];
  const [flags, script] = FROM_SOURCES ? [locked, `../../scripts/${entry}.ts`] : [DENO_RUN, `${entry}.js`];
  // Joined by hand, because the first use of URL costs the hook 0.2 ms.
  return [program, ...flags, "--quiet", import.meta.url.replace(/[^/]*$/, script)];
}

/** The variables with which `selfCommand` starts as this process did. */
export function selfEnvironment(): Record<string, string> {
  if (FROM_SOURCES) return { ...DENO_VARIABLES, ...downloadVariables() };
  return DENO_HOME ? { ...DENO_VARIABLES, HOME: DENO_HOME, BECKON_USER_HOME: userHome() } : DENO_VARIABLES;
}

/** Deno downloads the sources' packages at their first start, which needs this session's way to the registry. */
function downloadVariables(): Record<string, string> {
  const variables = Object.entries(Deno.env.toObject()).filter(([name]) =>
    /^((HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|DENO_(CERT|TLS_CA_STORE)|NODE_EXTRA_CA_CERTS|NPM_CONFIG_REGISTRY)$/i
      .test(name)
  );
  return { ...Object.fromEntries(variables), [ONLY_FOR_DENO]: variables.map(([name]) => name).join(" ") };
}
