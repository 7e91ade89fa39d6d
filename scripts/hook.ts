import { hook } from "../lib/hook/hook.ts";

await hook(Deno.args);
