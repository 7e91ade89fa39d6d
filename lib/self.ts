/**
 * The command line that runs one of Beckon's own entry points. There are three layouts: the compiled executable; the
 * bundle, where `main.js`, `worker.js` and all chunks share one folder; and a checkout.
 */
export function selfCommand(entry: "main" | "worker"): string[] {
  if (Deno.build.standalone) return entry === "main" ? [Deno.execPath()] : [Deno.execPath(), entry];
  const run = [Deno.execPath(), "run", "-A", "--quiet"];
  const beside = (path: string): string => new URL(path, import.meta.url).href;
  // Deno finds a checkout's deno.json from the script's path. --no-lock keeps it from writing in a plugin's folder.
  return import.meta.url.endsWith(".ts")
    ? [...run, "--no-lock", beside(`../scripts/${entry}.ts`)]
    : [...run, "--no-config", "--no-lock", beside(`${entry}.js`)];
}
