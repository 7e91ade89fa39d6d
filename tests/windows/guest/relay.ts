// Posts the JSON on standard input to the address in its argument, with the number of consoles on the screen.
import { visible } from "./screen.ts";

const event = JSON.parse(await new Response(Deno.stdin.readable).text() || "{}");
const consoles = visible.filter(({ kind }) => kind === "WineConsoleClass").length;
const headers = { "content-type": "application/json" };
await fetch(Deno.args[0], { method: "POST", headers, body: JSON.stringify({ ...event, consoles }) });
