import { makeFolder, readIfThere, rename, writeAtomic } from "../../base/files.ts";
import { run } from "../../base/run.ts";

/** How long an app that has no icon, or is not installed, is not looked for again. */
const RETRY_AFTER = 86_400_000;

/** The icon of the first of these apps that is installed, as a PNG file that is made once in the folder `icons`. */
export async function iconOf(apps: (string | undefined)[], icons: string): Promise<string | undefined> {
  for (const app of apps.filter((app) => app !== undefined)) {
    const png = `${icons}/${app}.png`;
    const tried = `${icons}/${app}.tried`;
    if (await Deno.stat(png).catch(() => undefined)) return png;
    if (Date.now() - Number(readIfThere(tried) ?? 0) < RETRY_AFTER) continue;
    try {
      makeFolder(icons);
      await convert(app, png);
      return png;
    } catch {
      // A banner without an icon still does its job.
      writeAtomic(tried, String(Date.now()));
    }
  }
}

async function convert(app: string, png: string): Promise<void> {
  const folder = await firstLine("mdfind", `kMDItemCFBundleIdentifier == '${app}'`);
  const name = await firstLine("plutil", "-extract", "CFBundleIconFile", "raw", `${folder}/Contents/Info.plist`);
  const icns = `${folder}/Contents/Resources/${name.replace(/(\.icns)?$/, ".icns")}`;
  await firstLine("sips", "-s", "format", "png", "-Z", "256", icns, "--out", `${png}.tmp`);
  rename(`${png}.tmp`, png);
}

async function firstLine(...command: string[]): Promise<string> {
  const { code, stdout } = await run(command, { timeout: 2000 });
  const [line] = stdout.split("\n");
  if (code !== 0 || !line) throw new Error(`${command[0]} found nothing`);
  return line;
}
