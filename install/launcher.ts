import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Installation } from "../lib/agents/kit/installer.ts";
import { mainCommand, programFolder, PROGRAMS } from "../lib/agents/kit/layout.ts";
import { userHome, WINDOWS } from "../lib/base/env.ts";
import { readIfThere, removeIfThere, writeIfChanged } from "../lib/base/files.ts";
import { DENO_RUN } from "../lib/base/self.ts";
import { shellLine } from "../lib/base/shell.ts";
import { pathFolders, which } from "../lib/base/which.ts";
import { environmentLines } from "./hook_launcher.ts";

const HEADER = "#!/bin/sh\n# Written by beckon install, and removed with the last agent.\n";

const binFolder = (): string => join(userHome(), ".local", "bin");
const commandOf = ({ agentHome, layout }: Installation): string =>
  shellLine(mainCommand(programFolder(agentHome), layout));

/** Makes the user's `beckon` command run one of these installs, or removes it. Hooks never go through it. */
export function updateLauncher(installations: Installation[]): void {
  if (WINDOWS) {
    // It names only its own folder, because cmd.exe reads a script in the console's code page.
    // The failed goto ends the script before the program starts, so that an uninstall can delete it.
    const command = `"%~dp0${PROGRAMS.bundle}" ${DENO_RUN.join(" ")} "%~dp0main.js" %*`;
    const script = `@goto #_undefined_# 2>NUL || title %COMSPEC% & ${command}\r\n`;
    for (const { layout, agentHome } of installations) {
      if (layout === "bundle") writeIfChanged(join(programFolder(agentHome), "beckon.cmd"), script);
    }
    return;
  }
  const path = join(binFolder(), "beckon");
  if (existsSync(path) && !(Deno.statSync(path).size < 1e5 && readIfThere(path)?.startsWith(HEADER))) return;
  const [installation] = installations;
  try {
    if (!installation) return removeIfThere(path);
    writeIfChanged(path, `${HEADER}${environmentLines(installation)}exec ${commandOf(installation)} "$@"\n`, 0o700);
  } catch {
    // The folder is not ours to write in. Hooks do not need the command, and `launcherAdvice` names another way.
  }
}

/** How to get a `beckon` command, if typing that would not work yet. */
export function launcherAdvice(installation: Installation): string | undefined {
  const folder = WINDOWS ? programFolder(installation.agentHome) : binFolder();
  if (which("beckon")) return undefined;
  if (!WINDOWS && !existsSync(join(folder, "beckon"))) {
    return `Cannot write in "${folder}". For the beckon command, make an alias for: ${commandOf(installation)}`;
  }
  if (pathFolders().some((each) => resolve(each) === folder)) return undefined;
  return `For the beckon command, add "${folder}" to your PATH.`;
}
