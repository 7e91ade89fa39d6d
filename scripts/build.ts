// deno task build [--target TARGET]... [--all] [--out DIR]: the executables and their checksums, in dist/.
import { createHash } from "node:crypto";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { bundle, compile, executableName, TARGETS } from "../install/compile.ts";

function chooseTargets(): { targets: string[]; out: string } {
  const { values } = parseArgs({
    args: Deno.args,
    options: { target: { type: "string", multiple: true }, all: { type: "boolean" }, out: { type: "string" } },
  });
  const targets = values.all ? TARGETS : [...new Set(values.target ?? [Deno.build.target])];
  const unknown = targets.find((target) => !TARGETS.includes(target));
  if (unknown) throw new Error(`Unknown target "${unknown}": use one of ${TARGETS.join(", ")}`);
  return { targets, out: resolve(values.out ?? "dist") };
}

const scratch = Deno.makeTempDirSync({ prefix: "beckon-build-" });
try {
  const { targets, out } = chooseTargets();
  await bundle(scratch);
  const sums: string[] = [];
  for (const target of targets) {
    const file = join(out, executableName(target));
    await compile(scratch, file, target);
    sums.push(`${createHash("sha256").update(Deno.readFileSync(file)).digest("hex")}  ${executableName(target)}\n`);
    console.log(file);
  }
  Deno.writeTextFileSync(join(out, "SHA256SUMS"), sums.join(""));
} catch (error) {
  console.error((error as Error).message);
  Deno.exitCode = 1;
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
