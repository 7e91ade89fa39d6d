import { worker } from "../lib/cli/worker.ts";

await worker(Deno.args);
