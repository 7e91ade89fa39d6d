// The hook cannot afford to load a configuration, so whoever does leaves it a list of the notices that are on.
import { readIfThere, writeAtomic } from "../base/files.ts";
import { type ConfigLocation, ownConfigFile } from "../base/locations.ts";
import { type Stamps, stampsHold } from "../base/stamps.ts";
import type { Config } from "../model/config.ts";
import { type Notices, noticesOf } from "../model/notices.ts";

type Lists = Record<string, { stamps: Stamps; notices: Notices }>;

/** Each configuration's list, unless its files have changed since. */
function currentLists(stateFolder: string): Lists {
  try {
    const lists: Lists = JSON.parse(readIfThere(`${stateFolder}/notices.json`) ?? "{}");
    return Object.fromEntries(Object.entries(lists).filter(([, { stamps }]) => stampsHold(stamps)));
  } catch {
    // It is derived, so the next load writes it again.
    return {};
  }
}

/** The notices that are on, or undefined if only loading the configuration can tell. */
export function knownNotices(stateFolder: string, location: ConfigLocation): Notices | undefined {
  return currentLists(stateFolder)[ownConfigFile(location)]?.notices;
}

export function rememberNotices(stateFolder: string, location: ConfigLocation, config: Config): void {
  const list = { stamps: config.stamps, notices: noticesOf(config) };
  const lists = { ...currentLists(stateFolder), [ownConfigFile(location)]: list };
  try {
    writeAtomic(`${stateFolder}/notices.json`, JSON.stringify(lists));
  } catch {
    // Without the list, the hook leaves every notice to the worker.
  }
}
