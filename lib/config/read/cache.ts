import { AGENTS } from "../../agents/registry.ts";
import type { ConfigLocation } from "../../base/locations.ts";
import { stampsHold } from "../../base/stamps.ts";
import type { Config } from "../../model/config.ts";
import { envOf } from "../../model/environment.ts";
import type { Origin } from "../../model/signal.ts";
import { loadConfig, standInFor } from "./load.ts";

/** The milliseconds for which a configuration is used before its files are looked at again. */
const FRESH = 250;

/**
 * Returns a function that gives a session's current configuration. While a file that was good does not parse, as in the
 * middle of an edit, its last good channels stay in use.
 */
export function configCache(
  onLoad: (location: ConfigLocation, config: Config) => void,
  elapsed: () => number,
): (origin: Origin) => Config {
  const cache = new Map<string, { config: Config; checkedAt: number }>();
  return ({ config: location, place }) => {
    // Where a predecessor's file is looked for, and which channel stands in, depend on the session.
    const env = envOf(place);
    const key = JSON.stringify([
      location.folder,
      location.file,
      standInFor(env),
      AGENTS.map(({ home }) => env(home.variable)),
    ]);
    const known = cache.get(key);
    if (known && elapsed() - known.checkedAt < FRESH) return known.config;
    let config = known?.config;
    if (!config || !stampsHold(config.stamps)) {
      const loaded = loadConfig(location, env);
      const { problems, stamps } = loaded;
      config = config && problems.some(({ scope }) => scope === "file") ? { ...config, problems, stamps } : loaded;
      onLoad(location, config);
    }
    cache.set(key, { config, checkedAt: elapsed() });
    return config;
  };
}
