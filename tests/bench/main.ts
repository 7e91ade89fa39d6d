// deno task bench [SECTION]... [--rounds N] [--peer COMMAND]...
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { agents } from "./agents.ts";
import { commands } from "./commands.ts";
import { hooks, routes, sizes, tools } from "./hooks.ts";
import { click, watching } from "./places.ts";
import { bursts, delivery, waiting } from "./worker.ts";

const SECTIONS = { tools, hooks, delivery, bursts, waiting, agents, sizes, routes, commands, click, watching };

const { values, positionals } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { rounds: { type: "string", default: "30" }, peer: { type: "string", multiple: true, default: [] } },
});
const rounds = Number(values.rounds);
if (!(rounds >= 1) || positionals.some((name) => !Object.hasOwn(SECTIONS, name))) {
  console.error(`Usage: deno task bench [${Object.keys(SECTIONS).join("|")}]... [--rounds N] [--peer COMMAND]...`);
  Deno.exit(2);
}

console.log(`Deno ${Deno.version.deno} on ${Deno.build.target}, ${navigator.hardwareConcurrency} × ${cpus()[0].model}`);
for (const name of positionals.length ? positionals : Object.keys(SECTIONS)) {
  await SECTIONS[name]({ rounds, peers: values.peer });
}
