import { agentHome } from "../../agents/kit/agent.ts";
import { findAgent } from "../../agents/registry.ts";
import { type Env, processEnv, userHome } from "../../base/env.ts";
import { type ConfigLocation, ownConfigFile } from "../../base/locations.ts";

/** The notifiers whose `notify.json` Beckon reads as it is, the later one first. */
const PROJECTS = ["codex-push-hooks", "cc-notify-hooks"];

/** The file in use: one named outright, whether it exists or not, else our own, else a predecessor's. */
export function findConfig(location: ConfigLocation, env: Env = processEnv): string | undefined {
  const own = ownConfigFile(location);
  return location.file !== undefined || exists(own) ? own : predecessorConfigs(env)[0];
}

/** Every file of another notifier that `import` can take over, in order of precedence. */
export function findImports(env: Env = processEnv): string[] {
  const home = userHome(env);
  const standard = [`${home}/.config`, `${home}/Library/Application Support`];
  const configHomes = [env("XDG_CONFIG_HOME"), ...standard, env("APPDATA")];
  const inConfigHomes = (path: string): string[] => configHomes.flatMap((folder) => folder ? `${folder}/${path}` : []);
  const [codex, claude] = agentHomes(env);
  const others = [
    ...codex.map((folder) => `${folder}/plugins/codex-notifier/config.json`),
    ...claude.map((folder) => `${folder}/plugins/claude-code-notifier/config.json`),
    ...codex.map((folder) => `${folder}/pushover.env`),
    ...inConfigHomes("ai-notify/pushover.env"),
    ...inConfigHomes("agent_notifications/a-notifications.json"),
  ];
  return existing([env("CC_NOTIFY_CONFIG") ?? "", ...predecessorConfigs(env), ...others]);
}

/** Whether a path is one of the places where the predecessors keep their `notify.json`. */
export function isPredecessorConfig(path: string, env: Env): boolean {
  const [name, folder = "", parent] = path.split(/[\\/]/).reverse();
  if (name !== "notify.json") return false;
  if (folder === "hooks") return parent === ".claude" || predecessorConfigs(env).includes(path);
  return PROJECTS.some((project) => folder.startsWith(project));
}

function predecessorConfigs(env: Env): string[] {
  const [codex, claude, reasonix, dsh] = agentHomes(env);
  const folders = PROJECTS.flatMap((project) => [
    ...[...codex, ...claude].flatMap((home) => pluginData(home, project)),
    ...[...codex, ...reasonix, ...dsh].map((home) => `${home}/${project}`),
  ]);
  return existing([...folders, ...claude.map((home) => `${home}/hooks`)].map((folder) => `${folder}/notify.json`));
}

/** Each agent's folders. The default is searched too, because the predecessors' scripts ignore a moved home. */
function agentHomes(env: Env): string[][] {
  const ids = ["codex", "claude", "reasonix", "dsh"];
  return ids.map((id) => [agentHome(findAgent(id)!, env), `${userHome(env)}/.${id}`]);
}

/** A plugin's data folder is named `<plugin>-<marketplace>`. */
function pluginData(home: string, plugin: string): string[] {
  try {
    const names = [...Deno.readDirSync(`${home}/plugins/data`)].map(({ name }) => name);
    return names.filter((name) => name.startsWith(plugin)).sort().map((name) => `${home}/plugins/data/${name}`);
  } catch {
    // That agent has no plugins.
    return [];
  }
}

function existing(paths: string[]): string[] {
  return [...new Set(paths)].filter(exists);
}

/** A file that was meant to be `path`, and got an ending from an editor or a file manager that hides them. */
export function misnamedCopyOf(path: string): string | undefined {
  return [".txt", ".json", ".env", ".rtf"].map((ending) => path + ending).find(exists);
}

/** Whether there is anything at a path. A dangling link counts, so that it is reported and not passed over. */
export function exists(path: string): boolean {
  try {
    return Boolean(Deno.lstatSync(path));
  } catch {
    return false;
  }
}
