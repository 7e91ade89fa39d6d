import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Installation } from "../lib/agents/kit/installer.ts";
import { programFolder } from "../lib/agents/kit/layout.ts";
import { type Env, processEnv, userHome, WINDOWS } from "../lib/base/env.ts";
import { shellLine } from "../lib/base/shell.ts";
import { pathFolders, which } from "../lib/base/which.ts";
import { binFolder, commandOf } from "./beckon_command.ts";

const EXPORT = 'export PATH="$HOME/.local/bin:$PATH"';

/** How to get a `beckon` command, if typing that would not work yet: a sentence, and the line to paste after it. */
export function pathAdvice(installation: Installation): { text: string; line: string } | undefined {
  const folder = WINDOWS ? programFolder(installation.agentHome) : binFolder();
  // npx puts its own beckon on PATH, but only while it runs.
  const found = which("beckon");
  if (found && !found.includes("node_modules")) return undefined;
  if (!WINDOWS && !existsSync(join(folder, "beckon"))) {
    const line = `alias beckon=${shellLine([commandOf(installation)])}`;
    return {
      text: `Cannot write in "${folder}". For the beckon command, put this in your shell's startup file:`,
      line,
    };
  }
  if (pathFolders().some((each) => resolve(each) === folder)) return undefined;
  if (WINDOWS) return { text: "To get the beckon command, paste this into PowerShell:", line: windowsPathLine(folder) };
  const line = pathLine(processEnv, Deno.build.os === "darwin");
  return { text: `"${folder}" is not on your PATH. To get the beckon command, paste this line:`, line };
}

/** The line that puts `~/.local/bin` on PATH in the user's shell, both now and in every later terminal. */
function pathLine(env: Env, isMac: boolean): string {
  const shell = basename(env("SHELL") ?? "sh");
  if (shell === "fish") return "fish_add_path ~/.local/bin";
  const command = shell.endsWith("csh") ? 'setenv PATH "$HOME/.local/bin:$PATH"' : EXPORT;
  // The file's last line may have no end.
  return `printf '\\n%s\\n' '${command}' >> ${startupFile(shell, env, isMac)}; ${command}`;
}

function startupFile(shell: string, env: Env, isMac: boolean): string {
  // A shell reads only the first of these that exists, so a new file must not hide the one that is in use.
  const firstOf = (...names: string[]): string =>
    `~/${names.find((name) => existsSync(join(userHome(env), name))) ?? names.at(-1)}`;
  if (shell === "zsh") return env("ZDOTDIR") ? shellLine([join(env("ZDOTDIR")!, ".zshrc")]) : "~/.zshrc";
  // A Mac's terminals start login shells, which do not read .bashrc.
  if (shell === "bash") return isMac ? firstOf(".bash_profile", ".bash_login", ".profile") : "~/.bashrc";
  return shell.endsWith("csh") ? firstOf(".tcshrc", ".cshrc") : "~/.profile";
}

/** The PowerShell line that puts a folder on the user's PATH, both now and in every later terminal. */
export function windowsPathLine(folder: string): string {
  // PowerShell takes the curly quotes for quotes too.
  const added = `';${folder.replace(/['‘’‚‛]/g, "$&$&")}'`;
  // Through the registry, because .NET's own calls would turn each %NAME% in the stored PATH into its present value.
  const stored = `(Get-Item HKCU:\\Environment).GetValue('Path', '', 'DoNotExpandEnvironmentNames')`;
  return [
    `Set-ItemProperty HKCU:\\Environment Path (${stored} + ${added}) -Type ExpandString`,
    // Removing a variable that is not there tells Explorer to read the others again.
    `[Environment]::SetEnvironmentVariable('BECKON_NONE', $null, 'User')`,
    `$env:Path += ${added}`,
  ].join("; ");
}
