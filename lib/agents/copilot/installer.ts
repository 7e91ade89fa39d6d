import { join } from "node:path";
import { WINDOWS } from "../../base/env.ts";
import { valueAt } from "../../base/jsonc.ts";
import { hookCommand, hookLine, isHookCommand, isOurLine } from "../kit/entry.ts";
import { allHooksDisabled, type Handler, hooksEdit } from "../kit/hook_groups.ts";
import type { Hook } from "../kit/hooks.ts";
import type { Edit, Installation, Installer } from "../kit/installer.ts";
import { list } from "../kit/values.ts";
import { HOOKS } from "./hooks.ts";

/** Copilot CLI wants this in every file of hooks. */
const EMPTY_FILE = '{\n  "version": 1\n}\n';

function isOurs({ bash, exec, args }: Handler): boolean {
  return isOurLine(bash) || isHookCommand([exec, ...list(args)]);
}

function editOf(installation: Installation, path: string): Edit {
  function handlerOf(hook: Hook): Handler {
    const [exec, ...args] = hookCommand(installation, `--event=${hook.event}`);
    // On Windows, starting the program itself saves the start of a PowerShell.
    const command = WINDOWS ? { exec, args } : { bash: hookLine(installation, hook) };
    return { type: "command", ...command, timeoutSec: hook.timeout };
  }
  const edit = hooksEdit(path, { hooks: HOOKS, handlerOf, shape: "flat" }, isOurs);
  return {
    path,
    add: (text) => edit.add(text.trim() ? text : EMPTY_FILE),
    remove(text) {
      const rest = edit.remove(text);
      return Object.keys(valueAt<object>(rest, [], "object") ?? {}).some((key) => key !== "version") ? rest : "";
    },
  };
}

/** A file of hooks that is named for Beckon, among the user's own. */
export const installer: Installer = {
  scopes: (agentHome) => ({ user: join(agentHome, "hooks", "beckon.json") }),
  fixedFile: true,
  hooks: HOOKS,
  edits: (installation) => installation.settingsFiles.map((path) => editOf(installation, path)),
  inspections: ({ agentHome, settingsFiles }) =>
    [...settingsFiles, join(agentHome, "settings.json"), join(agentHome, "config.json")]
      .map((path) => ({ path, obstacles: (text) => allHooksDisabled("Copilot CLI", path, text) })),
  sessions: "session-state/*/events.jsonl",
  nextStep: "Restart Copilot CLI.",
};
