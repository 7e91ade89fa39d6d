import { type Env, processEnv } from "../../base/env.ts";
import { writeAtomic } from "../../base/files.ts";
import { isSameFile, linkTarget } from "../../base/links.ts";
import { type ConfigLocation, ownConfigFile } from "../../base/locations.ts";
import { exists, findConfig, findImports } from "../predecessors/discover.ts";
import { type Document, parseDocument, readSettingsFile, type Section } from "../read/document.ts";
import { parseVariables, secretsFile, variablesOf } from "../read/secrets.ts";
import { GARBLED, isGarbled } from "../read/section.ts";
import { NewerFormat, readDocument } from "../read/source.ts";
import { setValue } from "./edit.ts";
import { addSecrets } from "./secrets.ts";

/** The configuration while a command edits it. */
export interface Draft {
  /** Where it is saved. Never another notifier's file. */
  path: string;
  text: string;
  /** The files that the text was taken from, other than `path`. */
  sources: string[];
}

/** The file that a command may write: the one named outright, unless that belongs to another notifier. */
export function writableFile(location: ConfigLocation, env: Env = processEnv): string {
  const { file, folder } = location;
  const foreign = file !== undefined && findImports(env).some((path) => isSameFile(path, file));
  return ownConfigFile(foreign ? { folder } : location);
}

/** Starts from our own file, or from a copy of the predecessor's that is in use. Throws if an edit could lose anything. */
export function openDraft(location: ConfigLocation, env: Env = processEnv): Draft {
  const path = writableFile(location, env);
  const source = exists(path) ? path : findConfig(location, env);
  if (source === undefined || !exists(source)) return { path, text: "", sources: [] };
  try {
    return { path, text: readEditable(source, env).text, sources: source === path ? [] : [source] };
  } catch (error) {
    const fix = error instanceof NewerFormat ? "" : ". Fix it, or run beckon config reset";
    throw new Error(`Cannot edit ${source}: ${(error as Error).message}${fix}`);
  }
}

/** Reads a file whose text is to be changed or copied. Throws if that could lose anything. */
export function readEditable(path: string, env: Env = processEnv): Pick<Document, "text" | "root"> {
  const { text, root, duplicates, dormant } = readDocument(path, env);
  if (duplicates.length > 0) throw new Error(duplicates[0]);
  if (isGarbled(text)) throw new Error(`it ${GARBLED}`);
  return { root, text: dormant.reduce((text, name) => setValue(text, ["channels", name, "enabled"], false), text) };
}

export function rootOf(draft: Draft): Section {
  return parseDocument(draft.text).root;
}

/** Saves a draft for the user's eyes only, with the secrets that its sources kept beside them. */
export function saveDraft({ path, text, sources }: Draft): void {
  for (const source of sources) carrySecrets(source, path, text);
  writeAtomic(linkTarget(path), text);
}

function carrySecrets(from: string, to: string, config: string): void {
  const own = variablesOf(to);
  const theirs = Object.entries(exists(secretsFile(from)) ? parseVariables(readSettingsFile(secretsFile(from))) : {});
  const needed = theirs.filter(([name]) => config.includes(`\${${name}}`) && !own(name));
  addSecrets(secretsFile(to), Object.fromEntries(needed) as Record<string, string>);
}
