import { worker } from "../lib/cli/commands/worker.ts";

await worker(Deno.args);
