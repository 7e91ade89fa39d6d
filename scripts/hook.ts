import { hook } from "../lib/cli/hook.ts";

if (Deno.args.includes("--sidecar")) await (await import("../lib/cli/sidecar.ts")).sidecar(Deno.args);
hook(Deno.args);
