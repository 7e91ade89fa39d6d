// The repository as a marketplace and a plugin. That route runs the sources, with the Deno on PATH.
import manifest from "../deno.json" with { type: "json" };
import { codexLine } from "../lib/agents/codex/installer.ts";
import { groupsOf } from "../lib/agents/kit/hook_groups.ts";
import { HOOKS } from "../lib/agents/kit/hooks.ts";
import { DESCRIPTION, reasonixManifest } from "../lib/agents/reasonix/installer.ts";
import { DENO_RUN } from "../lib/base/self.ts";

const name = "beckon";
const plugin = { name, version: manifest.version, description: DESCRIPTION };
const author = { name: "The Beckon contributors" };
const deno = `deno ${DENO_RUN.join(" ")}`;
const script = (root: string): string => `${root}/scripts/hook.ts`;

/** The content of each manifest, by its path in the repository. */
export const MANIFESTS: Record<string, object> = {
  ".claude-plugin/marketplace.json": {
    name,
    description: DESCRIPTION,
    owner: author,
    plugins: [{ name, source: "./", description: DESCRIPTION }],
  },
  ".claude-plugin/plugin.json": { ...plugin, author, license: manifest.license, hooks: "./hooks/claude.json" },
  "hooks/claude.json": {
    hooks: groupsOf(HOOKS.claude, {
      command: "deno",
      args: [...DENO_RUN, script("${CLAUDE_PLUGIN_ROOT}"), "claude"],
    }),
  },
  ".agents/plugins/marketplace.json": { name, plugins: [{ name, source: { source: "local", path: "./" } }] },
  ".codex-plugin/plugin.json": { ...plugin, hooks: "./hooks/codex.json", skills: "./skills" },
  "hooks/codex.json": {
    hooks: groupsOf(HOOKS.codex, {
      // Without braces the shell expands it. Codex would paste the path in as text, for the shell to read again.
      command: codexLine(`${deno} "${script("$PLUGIN_ROOT")}" codex`),
      commandWindows: `${deno} "${script("${PLUGIN_ROOT}")}" codex`,
    }),
  },
  "reasonix-plugin.json": reasonixManifest(name, [
    "deno",
    ...DENO_RUN,
    script("${REASONIX_PLUGIN_ROOT}"),
    "reasonix",
  ]),
};
