import { join } from "node:path";
import { WINDOWS } from "../../base/env.ts";
import { hookLine, isOurLine, windowsLine } from "../kit/entry.ts";
import { allHooksDisabled, commandHandler, commandsIn, type Handler, hooksEdit } from "../kit/hook_groups.ts";
import type { Hook } from "../kit/hooks.ts";
import type { Installation, Installer } from "../kit/installer.ts";
import { HOOKS } from "./hooks.ts";

function lineOf(installation: Installation, hook: Hook): string {
  // The shell is cmd.exe, or Git Bash if Qwen Code was started from one. Both take forward slashes.
  if (WINDOWS) return windowsLine(installation).replaceAll("\\", "/");
  // Qwen Code pastes the value of $HOME into the line as it is, and leaves a tilde to the shell.
  return hookLine(installation, hook, "~");
}

/** Hooks in the settings of one scope. */
export const installer: Installer = {
  scopes: (agentHome, project) => ({
    user: join(agentHome, "settings.json"),
    project: join(project, ".qwen", "settings.json"),
  }),
  hooks: HOOKS,
  edits(installation) {
    const handlerOf = (hook: Hook): Handler =>
      commandHandler(hook, { name: "beckon", command: lineOf(installation, hook) });
    const isOurs = ({ command }: Handler): boolean => isOurLine(command);
    return installation.settingsFiles.map((path) => hooksEdit(path, { hooks: HOOKS, handlerOf }, isOurs));
  },
  inspections: ({ agentHome, settingsFiles }) =>
    [...new Set([...settingsFiles, ...Object.values(installer.scopes(agentHome, Deno.cwd()))])]
      .map((path) => ({ path, commands: commandsIn, obstacles: (text) => allHooksDisabled("Qwen Code", path, text) })),
  sessions: "projects/*/chats/*.jsonl",
  nextStep: "Restart Qwen Code, or open /hooks in it.",
};
