import { existsSync } from "node:fs";
import { join } from "node:path";
import { launcherFile } from "../lib/agents/kit/entry.ts";
import type { Installation } from "../lib/agents/kit/installer.ts";
import { mainCommand, programFolder, PROGRAMS } from "../lib/agents/kit/layout.ts";
import { userHome, WINDOWS } from "../lib/base/env.ts";
import { readIfThere, removeIfThere, writeIfChanged } from "../lib/base/files.ts";
import { DENO_RUN } from "../lib/base/self.ts";
import { shellLine } from "../lib/base/shell.ts";
import { environmentLines } from "./launcher_script.ts";

const HEADER = "#!/bin/sh\n# Written by beckon install, and removed with the last agent.\n";

/** The folder of the `beckon` command, except on Windows. */
export const binFolder = (): string => join(userHome(), ".local", "bin");
/** What that command runs. */
export const commandOf = ({ agentHome, layout }: Installation): string =>
  shellLine(mainCommand(programFolder(agentHome), layout));

/** Makes the user's `beckon` command run one of these installs, or removes it. Hooks never go through it. */
export function updateBeckonCommand(installations: Installation[]): void {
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
  // An install without a launcher is 0.1.0's, whose program would not undo what the launcher does to its environment.
  const current = installations.find((each) => existsSync(launcherFile(each)));
  const installation = current ?? installations[0];
  try {
    if (!installation) return removeIfThere(path);
    const environment = current ? environmentLines(current) : "";
    writeIfChanged(path, `${HEADER}${environment}exec ${commandOf(installation)} "$@"\n`, 0o700);
  } catch {
    // The folder is not ours to write in. Hooks do not need the command, and `pathAdvice` names another way.
  }
}
