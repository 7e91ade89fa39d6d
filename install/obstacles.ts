// What in an agent's own settings keeps our hooks from running, or makes alerts come twice.
import { join } from "node:path";
import { parseToml } from "../lib/agents/codex/notify.ts";
import { entryIn } from "../lib/agents/dsh/patch.ts";
import { handlersIn } from "../lib/agents/kit/hook_groups.ts";
import type { Site } from "../lib/agents/kit/installer.ts";
import { readSettings, withText } from "../lib/agents/kit/settings_file.ts";
import { DIRECT_PLUGIN, packagesIn } from "../lib/agents/reasonix/installer.ts";
import { AGENT_NAMES, type AgentId } from "../lib/agents/registry.ts";
import { WINDOWS } from "../lib/base/env.ts";
import { firstLaxLine, valueAt } from "../lib/base/jsonc.ts";
import { pathFolders } from "../lib/base/which.ts";
import { exists } from "../lib/config/predecessors/discover.ts";
import { fault, type Finding, warning } from "../lib/model/finding.ts";
import { INSTALLERS } from "./agents.ts";
import { enabledPlugins } from "./plugins.ts";

/** The notifiers that Beckon replaces, as their commands and plugins are named. */
const PREDECESSOR = new RegExp(
  String.raw`codex-push-hooks|cc-notify-hooks|codex-notifier|claude-code-notifier|ai-notify|` +
    String.raw`(?<![\w.-])anot(?![\w-])|(?<=hooks[\\/]+(scripts[\\/]+)?)(notify|clear_pending)\.sh`,
);

/** Reads a file that we do not edit. If it is broken, that is an obstacle too. */
function inFile(path: string, check: (text: string, raw: string) => Finding[]): Finding[] {
  try {
    const raw = readSettings(path);
    return raw === null ? [] : withText(path, raw, (text) => check(text, raw));
  } catch (error) {
    return [fault(`${(error as Error).message}.`, "Mend that file.")];
  }
}

function predecessors(path: string, names: unknown[]): Finding[] {
  const found = new Set(names.flatMap((name) => PREDECESSOR.exec(JSON.stringify(name ?? ""))?.[0] ?? []));
  return [...found].map((name) =>
    warning(
      `Another notifier (${name}) is in "${path}", so you may be told twice.`,
      "Take its settings over with beckon import, then remove it there.",
    )
  );
}

const commandsIn = (text: string): unknown[] => handlersIn(text).map(({ handler }) => handler.command);

function codex({ home, settings, legacyNotify }: Site): Finding[] {
  const configFile = join(home, "config.toml");
  const config = inFile(configFile, (text) => {
    const { features = {}, notify } = parseToml(text) as { features?: Record<string, unknown>; notify?: unknown };
    const off = ["hooks", "codex_hooks"].filter((key) => features[key] === false).map((key) =>
      (legacyNotify ? warning : fault)(
        `Codex runs no hooks, because "${configFile}" has ${key} = false.`,
        "Remove that line from [features].",
      )
    );
    return [...off, ...predecessors(configFile, [notify])];
  });
  const files = settings.flatMap((path) =>
    inFile(path, (text, raw) => {
      const ignored = (why: string, fix: string): Finding[] => [fault(`Codex ignores all of "${path}": ${why}.`, fix)];
      const keys = Object.keys(valueAt<object>(text, [], "object") ?? {});
      const stray = keys.find((key) => key !== "hooks" && key !== "description");
      if (raw !== text) return ignored("it starts with a BOM", "Run beckon install codex, which saves it without.");
      if (stray) return ignored(`it has the key "${stray}"`, "Remove that key.");
      return [...laxJson("codex", path, text), ...predecessors(path, commandsIn(text))];
    })
  );
  return [...config, ...files, ...storeAlias()];
}

function laxJson(agent: AgentId, path: string, text: string): Finding[] {
  const line = firstLaxLine(text);
  const why = `${AGENT_NAMES[agent]} ignores all of "${path}": it has a comment or a trailing comma by line ${line}.`;
  return line === undefined ? [] : [fault(why, "Remove those.")];
}

/** An app execution alias cannot be followed like a link, so `which` would miss it. */
function storeAlias(): Finding[] {
  if (!WINDOWS) return [];
  const first = pathFolders().find((folder) => exists(join(folder, "pwsh.exe")));
  if (!first || !/[\\/]WindowsApps([\\/]|$)/i.test(first)) return [];
  return [warning(
    "pwsh is the Microsoft Store's alias, which some Codex builds cannot start hooks through.",
    "If no hook runs, install PowerShell from its MSI, or switch the alias off in Windows's settings.",
  )];
}

function claude({ home, settings }: Site): Finding[] {
  const scopes = Object.values(INSTALLERS.claude.scopes(home, Deno.cwd()));
  return [...new Set([...settings, ...scopes])].flatMap((path) =>
    inFile(path, (text) => {
      const off = valueAt<{ disableAllHooks?: unknown }>(text, [], "object")?.disableAllHooks === true;
      const why = fault(`Claude Code runs no hooks, because "${path}" has disableAllHooks.`, "Remove that key.");
      const lax = settings.includes(path) ? laxJson("claude", path, text) : [];
      return [...(off ? [why] : []), ...lax, ...predecessors(path, commandsIn(text))];
    })
  );
}

function reasonix({ settings }: Site): Finding[] {
  return settings.flatMap((path) =>
    inFile(
      path,
      (text) =>
        packagesIn(text).some((each) => each?.name === DIRECT_PLUGIN && !each.enabled)
          ? [fault("Beckon's plugin is disabled in Reasonix.", `Run reasonix plugin enable ${DIRECT_PLUGIN}.`)]
          : [],
    )
  );
}

function dsh({ settings }: Site): Finding[] {
  return settings.flatMap((path) =>
    inFile(path, (text) => [
      ...(entryIn(text)?.disabled
        ? [fault(`Beckon's entry in "${path}" is disabled.`, "Remove its disabled key.")]
        : []),
      ...predecessors(path, text.match(/^[\s-]*name:.*/gm) ?? []),
    ])
  );
}

/** Everything in the agent's settings that stands in the way of this install. */
export function obstacles(site: Site): Finding[] {
  const plugins = enabledPlugins(site.agent, site.home);
  const twice = warning(
    "Beckon is also installed as a plugin, so each hook runs twice. You still get one alert.",
    `Remove the plugin, or run beckon uninstall ${site.agent}.`,
  );
  return [
    ...{ codex, claude, reasonix, dsh }[site.agent](site),
    ...predecessors(join(site.home, "plugins"), plugins),
    ...(plugins.includes("beckon") && site.settings.length > 0 ? [twice] : []),
  ];
}
