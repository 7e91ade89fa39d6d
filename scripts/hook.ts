import { hook } from "../lib/cli/hook.ts";

await hook(Deno.args);
