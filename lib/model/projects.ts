// Routing. `folders` are all the names that a session's folder goes by, and none if it has no folder.
import { anyMatches } from "../base/folder_patterns.ts";
import type { ChannelConfig, Config } from "./config.ts";

/** Whether `ignore` silences a session on every channel. */
export function isIgnored({ ignore = [] }: Config, folders: string[]): boolean {
  return anyMatches(ignore, folders) && !anyMatches(ignore, folders, { excluding: true });
}

/** Whether a channel's `projects` take a session. An exclusion wins wherever it stands in the list. */
export function takesProject({ projects = [] }: ChannelConfig, folders: string[]): boolean {
  const included = projects.every(({ excludes }) => excludes) || anyMatches(projects, folders);
  return included && !anyMatches(projects, folders, { excluding: true });
}
