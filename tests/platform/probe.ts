// Calls a presence function in a process of its own, which has a sandbox's PATH and may pose as another system.
import assert from "node:assert/strict";
import { ROOT } from "../support/sandbox.ts";

/** Returns what `name` of `lib/platform/<file>` gives for a place, or for each of several at once. */
export async function probe(box, file, name, place, os = Deno.build.os, second = 0) {
  const module = new URL(`../../lib/platform/${file}`, import.meta.url).href;
  const script = box.write(
    "probe.js",
    `Object.defineProperty(Deno, "build", { value: { ...Deno.build, os: ${JSON.stringify(os)} } });
    Deno.Command = class extends Deno.Command {
      // So that the stand-in is found.
      constructor(program, options) { super(program === "/bin/ps" ? "ps" : program, options); }
    };
    const { ${name}: call } = await import(${JSON.stringify(module)});
    const [place, second] = ${JSON.stringify([place, second])};
    const value = await (Array.isArray(place) ? Promise.all(place.map((each) => call(each))) : call(place, second));
    console.log(JSON.stringify({ value: value === Infinity ? "locked" : value }));`,
  );
  const { code, stdout, stderr } = await box.run([
    Deno.execPath(),
    "run",
    "-A",
    "--config",
    `${ROOT}deno.json`,
    script,
  ]);
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout).value;
}
