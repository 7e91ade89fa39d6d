import { type ConfigLocation, ownConfigFile } from "../base/locations.ts";
import { loadConfig } from "../config/read/load.ts";
import { secretsFile } from "../config/read/secrets.ts";
import type { Config } from "../model/config.ts";

/** How long a configuration is used before the files are looked at again. */
const FRESH = 250;

/**
 * Returns a function that gives each location's current configuration. While a file that was good does not parse, as
 * in the middle of an edit, its last good channels stay in use.
 */
export function configCache(): (location: ConfigLocation) => Config {
  const cache = new Map<string, { config: Config; stamp: string; checked: number }>();
  return (location) => {
    const key = `${location.folder}\n${location.file}`;
    const known = cache.get(key);
    if (known && performance.now() - known.checked < FRESH) return known.config;
    const own = ownConfigFile(location);
    const files = new Set([own, known?.config.path ?? own]);
    const current = [...files].flatMap((file) => [file, secretsFile(file)]).map(modified).join();
    let config = known?.stamp === current ? known.config : loadConfig(location);
    if (known && config.problems.some(({ scope }) => scope === "file")) {
      config = { ...known.config, problems: config.problems };
    }
    cache.set(key, { config, stamp: current, checked: performance.now() });
    return config;
  };
}

function modified(path: string): string {
  try {
    const { mtime, size } = Deno.statSync(path);
    return `${mtime?.getTime()} ${size}`;
  } catch {
    return "";
  }
}
