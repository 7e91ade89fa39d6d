// The hook cannot afford to load a configuration, so whoever does leaves it a list of the notices that are on.
import { readIfThere, writeAtomic } from "../base/files.ts";
import { type ConfigLocation, type Locations, ownConfigFile } from "../base/locations.ts";
import { type Stamps, stampsHold } from "../base/stamps.ts";
import { statePath } from "../base/state_names.ts";
import type { Config } from "../model/config.ts";
import { isNotice } from "../model/kinds.ts";
import { type Event, type Notices, noticesOf } from "../model/notices.ts";

type Lists = Record<string, { stamps: Stamps; notices: Notices }>;

/** Each configuration's list, unless its files have changed since. */
function currentLists(stateFolder: string): Lists {
  try {
    const lists: Lists = JSON.parse(readIfThere(statePath(stateFolder, "notices")) ?? "{}");
    return Object.fromEntries(Object.entries(lists).filter(([, { stamps }]) => stampsHold(stamps)));
  } catch {
    // It is derived, so the next load writes it again.
    return {};
  }
}

/** Whether an event may be on. Only a notice that a current list lacks is known to be off, and starts no worker. */
export function mayBeOn({ kind, tool = "" }: Event, { state, config }: Locations): boolean {
  const notices = isNotice(kind) && currentLists(state)[ownConfigFile(config)]?.notices;
  return !notices || (notices[kind] ?? []).some((pattern) => RegExp(pattern).test(tool));
}

export function rememberNotices(stateFolder: string, location: ConfigLocation, config: Config): void {
  const list = { stamps: config.stamps, notices: noticesOf(config) };
  const lists = { ...currentLists(stateFolder), [ownConfigFile(location)]: list };
  try {
    writeAtomic(statePath(stateFolder, "notices"), JSON.stringify(lists));
  } catch {
    // Without the list, the hook leaves every notice to the worker.
  }
}
