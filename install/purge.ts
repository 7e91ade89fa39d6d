// Both folders can be chosen by the user, and may hold other things. So only what bears a name of ours is deleted.
import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { removeIfThere } from "../lib/base/files.ts";
import { isSameFile } from "../lib/base/links.ts";
import type { Locations } from "../lib/base/locations.ts";
import { isStateName } from "../lib/base/state_names.ts";
import { findImports } from "../lib/config/predecessors/discover.ts";
import { removeIfEmpty } from "./place.ts";

const CONFIG_NAMES = /^(notify\.json((\.\d+)?\.bak)?|secrets\.env)$/;

const namesIn = (folder: string): string[] => existsSync(folder) ? readdirSync(folder) : [];

/** What `--purge` deletes. A file named with `--config`, and another notifier's, are the user's. */
export function purgeable({ config, state }: Locations): string[] {
  const spared = [...findImports(), ...config.file ? [config.file] : []];
  const files = namesIn(config.folder).filter((name) => CONFIG_NAMES.test(name))
    .map((name) => join(config.folder, name)).filter((path) => !spared.some((other) => isSameFile(path, other)));
  const isOwnFolder = basename(state) === "beckon" || resolve(state) === resolve(config.folder, "state");
  if (!isOwnFolder || !existsSync(state)) return files;
  const names = namesIn(state);
  return [...files, ...names.every(isStateName) ? [state] : names.filter(isStateName).map((name) => join(state, name))];
}

/** Deletes our configuration and state. */
export function purge(locations: Locations): void {
  for (const path of purgeable(locations)) removeIfThere(path);
  removeIfEmpty(locations.config.folder);
}
