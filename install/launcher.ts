import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Site } from "../lib/agents/kit/installer.ts";
import { folderIn, mainCommand, PROGRAMS } from "../lib/agents/kit/layout.ts";
import { userHome } from "../lib/base/env.ts";
import { WINDOWS } from "../lib/base/env.ts";
import { readIfThere, removeIfThere } from "../lib/base/files.ts";
import { DENO_RUN } from "../lib/base/self.ts";
import { shellLine } from "../lib/base/shell.ts";
import { pathFolders, which } from "../lib/base/which.ts";
import { writeIfChanged } from "./record.ts";

const HEADER = "#!/bin/sh\n# Written by beckon install, and removed with the last agent.\n";

const binFolder = (): string => join(userHome(), ".local", "bin");
const commandOf = ({ home, layout }: Site): string => shellLine(mainCommand(folderIn(home), layout));

/** Makes the user's `beckon` command run one of these installs, or removes it. Hooks never go through it. */
export function updateLauncher(sites: Site[]): void {
  if (WINDOWS) {
    // It names only its own folder, because cmd.exe reads a script in the console's code page.
    // The failed goto ends the script before the program starts, so that an uninstall can delete it.
    const script = `@goto #_undefined_# 2>NUL || title %COMSPEC% & "%~dp0${PROGRAMS.bundle}" ${
      DENO_RUN.join(" ")
    } "%~dp0main.js" %*\r\n`;
    for (const { layout, home } of sites) {
      if (layout === "bundle") writeIfChanged(join(folderIn(home), "beckon.cmd"), script);
    }
    return;
  }
  const path = join(binFolder(), "beckon");
  if (existsSync(path) && !(Deno.statSync(path).size < 1e5 && readIfThere(path)?.startsWith(HEADER))) return;
  const [site] = sites;
  try {
    if (!site) return removeIfThere(path);
    const line = `DENO_NO_UPDATE_CHECK=1 DENO_DISABLE_NODE_SHIM=1 exec ${commandOf(site)} "$@"`;
    writeIfChanged(path, `${HEADER}${line}\n`, 0o700);
  } catch {
    // The folder is not ours to write in. Hooks do not need the command, and `launcherAdvice` names another way.
  }
}

/** How to get a `beckon` command, if typing that would not work yet. */
export function launcherAdvice(site: Site): string | undefined {
  const folder = WINDOWS ? folderIn(site.home) : binFolder();
  if (which("beckon")) return undefined;
  if (!WINDOWS && !existsSync(join(folder, "beckon"))) {
    return `Cannot write in "${folder}". For the beckon command, make an alias for: ${commandOf(site)}`;
  }
  if (pathFolders().some((each) => resolve(each) === folder)) return undefined;
  return `For the beckon command, add "${folder}" to your PATH.`;
}
