// deno task build [--target TARGET]... [--all] [--package] [--out DIR]: what a release holds, with checksums, in dist/.
import { createHash } from "node:crypto";
import { cpSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { bundle, compile, executableName, inCheckout, TARGETS } from "../install/compile.ts";
import { run } from "../lib/base/run.ts";
import { which } from "../lib/base/which.ts";

function readOptions(): { targets: string[]; withPackage: boolean; out: string } {
  const { values } = parseArgs({
    args: Deno.args,
    options: {
      target: { type: "string", multiple: true },
      all: { type: "boolean" },
      package: { type: "boolean" },
      out: { type: "string" },
    },
  });
  const targets = values.all ? TARGETS : [...new Set(values.target ?? (values.package ? [] : [Deno.build.target]))];
  const unknown = targets.find((target) => !TARGETS.includes(target));
  if (unknown) throw new Error(`Unknown target "${unknown}": use one of ${TARGETS.join(", ")}`);
  return { targets, withPackage: values.package ?? false, out: resolve(values.out ?? "dist") };
}

/** Packs `folder`, which holds the bundle, as the npm package. It has no sources, so nothing is built on install. */
async function pack(folder: string, out: string): Promise<string> {
  const npm = which("npm");
  if (!npm) throw new Error("Cannot pack the npm package: npm is not on PATH");
  for (const name of ["package.json", "bin", "README.md", "LICENSE"]) {
    cpSync(inCheckout(name), join(folder, name), { recursive: true });
  }
  const { code, stdout, stderr } = await run([npm, "pack", "--pack-destination", out], {
    cwd: folder,
    timeout: 120_000,
  });
  if (code !== 0) throw new Error(`Cannot pack the npm package: ${stderr.trim()}`);
  return join(out, stdout.trim());
}

const scratch = Deno.makeTempDirSync({ prefix: "beckon-build-" });
try {
  const { targets, withPackage, out } = readOptions();
  const bundled = join(scratch, "bundle");
  await bundle(bundled);
  Deno.mkdirSync(out, { recursive: true });
  const sums: string[] = [];
  const add = (file: string): void => {
    sums.push(`${createHash("sha256").update(Deno.readFileSync(file)).digest("hex")}  ${basename(file)}\n`);
    console.log(file);
  };
  for (const target of targets) {
    const file = join(out, executableName(target));
    await compile(bundled, file, target);
    add(file);
  }
  if (withPackage) add(await pack(scratch, out));
  Deno.writeTextFileSync(join(out, "SHA256SUMS"), sums.join(""));
} catch (error) {
  console.error((error as Error).message);
  Deno.exitCode = 1;
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
