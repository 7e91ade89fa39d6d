import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { posix } from "node:path";
import { ROOT } from "./support/sandbox.ts";

const LAYERS = ["scripts/", "lib/cli/", "install/", "lib/", "windows/"];
const APART = ["lib/agents/", "lib/channels/", "lib/policy/"];

const sources = ["scripts", "install", "lib", "windows"].flatMap((folder) =>
  readdirSync(ROOT + folder, { recursive: true }).map((path) => `${folder}/${path}`.replaceAll("\\", "/"))
).filter((path) => path.endsWith(".ts"));

const imports = sources.flatMap((from) =>
  [...Deno.readTextFileSync(ROOT + from).matchAll(/(?:from |import\()"(\.[^"]+\.ts)"/g)]
    .map(([, path]) => ({ from, to: posix.join(posix.dirname(from), path) }))
);
const among = (folders, path) => folders.findIndex((folder) => path.startsWith(folder));

Deno.test("imports point one way", () => {
  assert.ok(imports.length > 100);
  assert.deepEqual(imports.filter(({ from, to }) => among(LAYERS, to) < among(LAYERS, from)), []);
});

Deno.test("agents, channels and policy do not import each other", () => {
  const within = imports.filter(({ from, to }) => among(APART, from) >= 0 && among(APART, to) >= 0);
  assert.deepEqual(within.filter(({ from, to }) => among(APART, from) !== among(APART, to)), []);
});
