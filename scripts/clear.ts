import { clear } from "../lib/cli/clear.ts";

await clear(Deno.args);
