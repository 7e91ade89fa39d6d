// Runs the commands on generated configurations, in one process for speed. A failure is an uncaught error.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { processEnv } from "../../lib/base/env.ts";
import { writeAtomic } from "../../lib/base/files.ts";
import { locate, ownConfigFile } from "../../lib/base/locations.ts";
import { keysOf, listSettings } from "../../lib/base/settings.ts";
import { CHANNELS } from "../../lib/channels/registry.ts";
import { parse } from "../../lib/cli/parse.ts";
import { COMMANDS } from "../../lib/cli/table.ts";
import { NOTIFIER_EVENTS } from "../../lib/config/predecessors/words.ts";
import { EVENT_NAMES } from "../../lib/config/read/events.ts";
import { loadConfig, standInFor } from "../../lib/config/read/load.ts";
import { AGENT, COMMON, EVENT, GENERAL } from "../../lib/model/config.ts";

assert.ok(Deno.env.get("BECKON_DRY_RUN"), "Run this with BECKON_DRY_RUN=1, in a scratch home");

const odd = ["__proto__", "constructor", "toString", "", "//", "\x1b[2J"];
const words = [
  "http://127.0.0.1:8/a",
  "away",
  "5m",
  "22-6",
  "(",
  "${UNSET}",
  "${HOME}",
  "stop",
  "off",
  "~/a/*",
  ...odd,
];
const value = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom(...words, true, false, 0, 15, { toString: 1 }) },
  fc.jsonValue({ maxDepth: 2 }),
);
const objectOf = (keys, inner = value) =>
  fc.oneof(
    {
      weight: 8,
      arbitrary: fc.array(fc.tuple(fc.constantFrom(...keys, ...odd), inner), { maxLength: 4 }).map(Object.fromEntries),
    },
    value,
  );
const events = fc.oneof(
  objectOf([...EVENT_NAMES, ...Object.keys(NOTIFIER_EVENTS).slice(0, 2)], objectOf(Object.keys(EVENT))),
  fc.array(fc.oneof(fc.constantFrom(...EVENT_NAMES), value)),
);
const channel = fc.constantFrom(...CHANNELS).chain((type) => {
  const settings = listSettings(type.settings);
  const needed = settings.filter(({ required, name }) => required || name === "server")
    .map(({ name }) => [name, name === "run" ? ["true"] : /url|server|webhook/.test(name) ? words[0] : "abc"]);
  return fc.tuple(objectOf([...settings.map(({ name }) => name), ...Object.keys(COMMON), "type"]), events, fc.boolean())
    .map(([more, events, bare]) => [type.type, bare ? more : { ...Object.fromEntries(needed), events, ...more }]);
});
const file = fc.tuple(
  fc.record({
    channels: fc.oneof({ weight: 8, arbitrary: fc.array(channel, { maxLength: 4 }).map(Object.fromEntries) }, value),
    events,
    agents: objectOf(["codex", "claude"], objectOf(Object.keys(AGENT))),
  }, { requiredKeys: [] }),
  objectOf([...keysOf(GENERAL), "claude"]),
  fc.nat(2000),
).map(([sections, general, cut]) => {
  const text = JSON.stringify({ ...sections, ...general }, null, 1);
  return cut % 10 === 5 ? text.slice(0, cut) + text.slice(cut + 1) : text;
});

let output = "";
Deno.stdout.writeSync = (bytes) => {
  output += new TextDecoder().decode(bytes);
  return bytes.length;
};

async function run(name, ...words) {
  output = "";
  const code = await (await COMMANDS[name].load())(parse(COMMANDS[name], words));
  assert.ok([undefined, 0, 1].includes(code));
  // A caught TypeError would otherwise pass for a problem in the file.
  assert.doesNotMatch(output, /Cannot (read|convert|destructure) |is not (a function|iterable)|\[object Object/);
  assert.doesNotMatch(output.replaceAll("\n", ""), /\p{Cc}/u);
  if (words.includes("--json")) JSON.parse(output);
}

const { config: location } = locate();
const standIn = standInFor(processEnv);
let usable = 0;
await fc.assert(
  fc.asyncProperty(file, file, async (own, other) => {
    writeAtomic(ownConfigFile(location), own);
    const before = loadConfig(location);
    if (before.channels.some(({ type }) => type !== standIn)) usable++;
    for (const line of ["config", "config --json", "config check", "status", "status --json", "why", "test"]) {
      await run(...line.split(" "));
    }
    if (before.problems.some(({ scope, text }) => scope === "file" || text.includes("given again"))) return;
    Deno.writeTextFileSync("other.json", other);
    await run("import", "other.json");
    const after = loadConfig(location);
    assert.ok(after.problems.every(({ scope }) => scope !== "file"));
    for (const { name, settings } of before.channels.filter(({ type }) => type !== standIn)) {
      assert.deepEqual(after.channels.find((channel) => channel.name === name).settings, settings);
    }
  }),
  { seed: Number(Deno.args[0]), numRuns: Number(Deno.args[1]) },
);
console.error(usable);
