import { clear } from "../lib/cli/commands/clear.ts";

await clear(Deno.args);
