import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { posix } from "node:path";
import { ROOT } from "./support/sandbox.ts";

const sources = ["scripts", "install", "lib", "windows"].flatMap((folder) =>
  readdirSync(ROOT + folder, { recursive: true }).map((path) => `${folder}/${path}`.replaceAll("\\", "/"))
).filter((path) => /\.(ts|mjs|js|sh)$/.test(path));

const textOf = (path) => Deno.readTextFileSync(ROOT + path);

/** The folders that each folder imports from, types and lazy imports included. */
function folderGraph() {
  const graph = new Map(sources.map((path) => [posix.dirname(path), new Set()]));
  for (const path of sources) {
    const from = posix.dirname(path);
    for (const [, target] of textOf(path).matchAll(/(?:from |import\(\s*|import )"(\.[^"]+)"/g)) {
      const to = posix.dirname(posix.join(from, target));
      if (to !== from && graph.has(to)) graph.get(from).add(to);
    }
  }
  return graph;
}

function reachable(graph, folder) {
  const found = new Set(graph.get(folder));
  for (const next of found) for (const further of graph.get(next)) found.add(further);
  return found;
}

/** Joins each folder under lib/ with its subfolders. */
function coarsened(graph) {
  const top = (folder) => folder.split("/").slice(0, folder.startsWith("lib/") ? 2 : 1).join("/");
  const joined = new Map([...graph.keys()].map((folder) => [top(folder), new Set()]));
  for (const [from, targets] of graph) {
    for (const to of targets) if (top(to) !== top(from)) joined.get(top(from)).add(top(to));
  }
  return joined;
}

Deno.test("no two folders import each other, even through a third", () => {
  const graph = folderGraph();
  assert.ok(graph.get("lib/worker").has("lib/policy"));
  for (const each of [graph, coarsened(graph)]) {
    const inCycles = [...each].flatMap(([from, targets]) =>
      [...targets].filter((to) => reachable(each, to).has(from)).map((to) => `${from} → ${to}`)
    );
    assert.deepEqual(inCycles, []);
  }
});

Deno.test("no agent is named outside its own folder, the registry and the importers of other notifiers' files", () => {
  const folders = readdirSync(`${ROOT}lib/agents`, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const agents = folders.map(({ name }) => name).filter((name) => name !== "kit");
  assert.ok(agents.includes("codex"));
  const mayName = ["lib/agents/registry.ts", "lib/config/import/", "lib/config/predecessors/"]
    .concat(agents.map((agent) => `lib/agents/${agent}/`));
  // A name counts inside an identifier too, as in `readCodex` and `CODEX_HOME`.
  const wordsOf = (line) => line.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z]+/);
  const names = (line) => agents.some((agent) => [...wordsOf(line), ...wordsOf(line.toLowerCase())].includes(agent));
  const found = sources.filter((path) => !mayName.some((prefix) => path.startsWith(prefix))).flatMap((path) =>
    textOf(path).split("\n").flatMap((line, index) => names(line) ? [`${path}:${index + 1}`] : [])
  );
  assert.deepEqual(found, []);
});
