import type { Env } from "../../base/env.ts";
import { set } from "../../base/jsonc.ts";
import { isPredecessorConfig } from "../predecessors/discover.ts";
import { channelsIn } from "./channels.ts";
import { type Document, isSection, parseDocument, readSettingsFile, type Section } from "./document.ts";
import { sortKeys } from "./section.ts";

/** The key that holds the file's format. A file without it is of format 1. */
export const VERSION_KEY = "format_version";

/** The first turns format 1 into format 2, and so on. Each edits the text, so that the person's comments stay. */
const MIGRATIONS: ((text: string) => string)[] = [];

/** The file is for a later Beckon, so this one must neither guess at it nor overwrite it. */
export class NewerFormat extends Error {}

/** Parses a file's text, and brings it to the current format. */
export function migrated(text: string, migrations = MIGRATIONS): Document {
  const document = parseDocument(text);
  const version = Math.max(1, Number(JSON.stringify(document.root[VERSION_KEY])?.replaceAll('"', "")) || 1);
  const current = migrations.length + 1;
  if (version > current) throw new NewerFormat(`it is for a newer Beckon (format ${version}), so upgrade Beckon`);
  if (version === current) return document;
  const changed = migrations.slice(version - 1).reduce((text, migrate) => migrate(text), document.text);
  return parseDocument(set(changed, [VERSION_KEY], current));
}

/**
 * Reads a configuration file. In a predecessor's, a channel that does not say `enabled` is off, and here it would be
 * on. Such channels are switched off in `root`, and named in `dormant`.
 */
export function readDocument(path: string, env: Env): Document & { dormant: string[] } {
  const document = migrated(readSettingsFile(path));
  const dormant = (isPredecessorConfig(path, env) ? channelsIn(document.root) : [])
    .filter(([, entry]) => isSection(entry) && !("enabled" in sortKeys(entry, ["enabled"]).known));
  for (const [, entry] of dormant) (entry as Section).enabled = false;
  return { ...document, dormant: dormant.map(([name]) => name) };
}
