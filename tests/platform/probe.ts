// Calls a presence function in a process of its own, which has a sandbox's PATH and may pose as another system.
import assert from "node:assert/strict";

/** Returns what `name` of `lib/platform/<file>` gives for a place. */
export async function probe(box, file, name, place, os = Deno.build.os) {
  const module = new URL(`../../lib/platform/${file}`, import.meta.url).href;
  const script = box.write(
    "probe.js",
    `Object.defineProperty(Deno, "build", { value: { ...Deno.build, os: ${JSON.stringify(os)} } });
    const value = await (await import(${JSON.stringify(module)})).${name}(${JSON.stringify(place)}, 0);
    console.log(JSON.stringify({ value: value === Infinity ? "locked" : value }));`,
  );
  const { code, stdout, stderr } = await box.run([Deno.execPath(), "run", "-A", script]);
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout).value;
}
