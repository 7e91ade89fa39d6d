import { type Env, processEnv } from "../../base/env.ts";
import { setValue } from "../edit/edit.ts";
import { channelsIn } from "./channels.ts";
import { isPredecessorConfig } from "../predecessors/discover.ts";
import { isSection, parseDocument, readSettingsFile } from "./document.ts";
import { sortKeys } from "./section.ts";

/**
 * A configuration file's text. In a predecessor's, a channel that does not say `enabled` is off, and here it would be
 * on, so the text that is returned says so.
 */
export function readConfigText(path: string, env: Env = processEnv): string {
  const source = readSettingsFile(path);
  if (!isPredecessorConfig(path, env)) return source;
  const { root, text } = parseDocument(source);
  return channelsIn(root)
    .filter(([, entry]) => isSection(entry) && !("enabled" in sortKeys(entry, ["enabled"]).known))
    .reduce((text, [name]) => setValue(text, ["channels", name, "enabled"], false), text);
}
