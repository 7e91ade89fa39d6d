import { type Env, processEnv, userHome, WINDOWS } from "./env.ts";

/** Where the configuration is looked for. */
export interface ConfigLocation {
  /** Our own folder, which holds `notify.json` and `secrets.env`. */
  folder: string;
  /** A file named outright, which replaces the search. */
  file?: string;
}

/** Where Beckon keeps its files. All paths are absolute. */
export interface Locations {
  config: ConfigLocation;
  state: string;
}

/** The command-line options that move those files. */
export const LOCATION_FLAGS = ["home", "config", "config-dir", "state-dir"] as const;

export type LocationFlags = Partial<Record<typeof LOCATION_FLAGS[number], string>>;

/** A path with the user's home in place of a leading `~`, which no shell expands in quotes or after `=`. */
export function expandHome(path: string, env: Env = processEnv): string {
  return path === "~" || path.startsWith("~/") || path.startsWith("~\\") ? userHome(env) + path.slice(1) : path;
}

/** A path as the user gave it, made absolute. It does without node:path, which would slow the hook by a third. */
export function absolute(given: string, env: Env = processEnv): string {
  const path = expandHome(given, env);
  return path[0] === "/" || path[0] === "\\" || path[1] === ":" ? path : `${Deno.cwd()}/${path}`;
}

/** Resolves the locations: options first, then the environment, then the platform's defaults. */
export function locate(flags: LocationFlags = {}, env: Env = processEnv): Locations {
  const home = flags.home ?? env("BECKON_HOME");
  const standard = (xdg: string, windows: string, posix: string): string =>
    `${env(xdg) ?? (WINDOWS ? env(windows) : undefined) ?? `${userHome(env)}/${posix}`}/beckon`;
  const folder = flags["config-dir"] ?? home ?? standard("XDG_CONFIG_HOME", "APPDATA", ".config");
  const state = flags["state-dir"] ??
    (home ? `${home}/state` : standard("XDG_STATE_HOME", "LOCALAPPDATA", ".local/state"));
  const file = flags.config ?? env("BECKON_CONFIG") ?? env("CC_NOTIFY_CONFIG");
  return { config: { folder: absolute(folder, env), file: file && absolute(file, env) }, state: absolute(state, env) };
}

/** The options that make another process use these locations, whatever its environment. */
export function locationFlags({ config, state }: Locations): LocationFlags {
  return { "config-dir": config.folder, "state-dir": state, ...(config.file && { config: config.file }) };
}

/** The file that Beckon's own commands read first and write. */
export function ownConfigFile({ folder, file }: ConfigLocation): string {
  return file ?? `${folder}/notify.json`;
}
