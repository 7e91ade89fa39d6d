import { join } from "node:path";
import { WINDOWS } from "../../base/env.ts";
import { valueAt } from "../../base/jsonc.ts";
import { fault, type Finding, warning } from "../../model/finding.ts";
import { hookLine, isOurLine, windowsLine } from "../kit/entry.ts";
import { commandsIn, type Handler, hooksEdit } from "../kit/hook_groups.ts";
import type { Hook } from "../kit/hooks.ts";
import type { Installation, Installer } from "../kit/installer.ts";
import { list, object } from "../kit/values.ts";
import { HOOKS } from "./hooks.ts";

/** Gemini CLI shows this while a hook runs, and switches hooks off by it. */
const NAME = "beckon";

function lineOf(installation: Installation, hook: Hook): string {
  // Gemini CLI takes any text for the hook's answer, and the trap keeps PowerShell quiet about a missing program.
  if (WINDOWS) return `trap { exit 0 }; ${windowsLine(installation)}`;
  // It pastes the value of $HOME into the line as it is, and leaves a tilde to the shell.
  return hookLine(installation, hook, "~");
}

function switchedOff(path: string, text: string): Finding[] {
  const { enabled, disabled } = object(object(valueAt(text, [], "object")).hooksConfig);
  if (enabled === false) {
    return [
      fault(`Gemini CLI runs no hooks, because "${path}" sets hooksConfig.enabled to false.`, "Remove that key."),
    ];
  }
  const why = `Gemini CLI skips Beckon's hooks, because "${path}" has them in hooksConfig.disabled.`;
  return list(disabled).includes(NAME) ? [fault(why, `Type /hooks enable ${NAME} in Gemini CLI.`)] : [];
}

function untrustedFolders(text: string): Finding[] {
  return Object.entries(valueAt<object>(text, [], "object") ?? {}).filter(([, trust]) => trust === "DO_NOT_TRUST")
    .map(([folder]) =>
      warning(
        `Gemini CLI runs no hooks in "${folder}", which you do not trust.`,
        "For alerts there, type /permissions.",
      )
    );
}

/** Hooks in the settings of one scope. Each is a line for bash, or on Windows for PowerShell. */
export const installer: Installer = {
  scopes: (agentHome, project) => ({
    user: join(agentHome, "settings.json"),
    project: join(project, ".gemini", "settings.json"),
  }),
  hooks: HOOKS,
  edits(installation) {
    const handlerOf = (hook: Hook): Handler => ({
      type: "command",
      name: NAME,
      command: lineOf(installation, hook),
      timeout: hook.timeout * 1000,
    });
    const isOurs = ({ command }: Handler): boolean => isOurLine(command);
    return installation.settingsFiles.map((path) => hooksEdit(path, { hooks: HOOKS, handlerOf }, isOurs));
  },
  inspections: ({ agentHome, settingsFiles }) => [
    ...[...new Set([...settingsFiles, ...Object.values(installer.scopes(agentHome, Deno.cwd()))])]
      .map((path) => ({ path, commands: commandsIn, obstacles: (text: string) => switchedOff(path, text) })),
    { path: join(agentHome, "trustedFolders.json"), obstacles: untrustedFolders },
  ],
  sessions: "tmp/*/chats/session-*.jsonl",
  nextStep: "Restart Gemini CLI. It runs hooks only in folders that you trust.",
};
