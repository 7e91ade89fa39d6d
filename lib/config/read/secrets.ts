import type { Env } from "../../base/env.ts";
import { proxyVariables } from "../../model/environment.ts";
import { exists, misnamedCopyOf } from "../predecessors/discover.ts";
import { isSection, readSettingsFile } from "./document.ts";

/** `${NAME}`, which `$${NAME}` escapes. */
const REFERENCE = /\$(\$?)\{([A-Za-z_]\w*)\}/g;

/** Parses `NAME=value` lines, as a shell or dotenv would, also after cmd's `set` or PowerShell's `$env:`. */
export function parseVariables(text: string): Partial<Record<string, string>> {
  const lines = text.replace(/\r\n?/g, "\n").replace(/^(?:set |\$env:)?([\w \t\u00a0]+)=(.*)/gim, tidyLine);
  // Not an import, so that a configuration without secrets.env does not pay for loading a node: module.
  return process.getBuiltinModule("node:util").parseEnv(lines);
}

function tidyLine(_line: string, name: string, written: string): string {
  // A text editor may have curled the quotes.
  const value = written.trim().replace(/^[“‘](.*)[”’]$/, "`$1`");
  // parseEnv would take the # in an unquoted password for a comment, which a shell does not.
  return `${name.trim()}=${value.replace(/^[^\s'"`#]+#[^\s`]*/, "`$&`")}`;
}

/** The `secrets.env` that belongs to a configuration file. */
export function secretsFile(configFile: string): string {
  return configFile.replace(/[^/\\]*$/, "secrets.env");
}

/**
 * Looks a name up in `secrets.env`, and never in the environment: one worker sends for every session. Throws if the
 * file is needed and cannot be read.
 */
export function variablesOf(configFile: string): Env {
  const path = secretsFile(configFile);
  let secrets: Partial<Record<string, string>> | undefined;
  return (name) => {
    try {
      const stray = !secrets && !exists(path) && misnamedCopyOf(path);
      if (stray) throw new Error(`there is only ${stray}, so rename that`);
      secrets ??= exists(path) ? parseVariables(readSettingsFile(path)) : {};
    } catch (error) {
      throw new Error(`cannot read ${path}: ${(error as Error).message}`);
    }
    return Object.hasOwn(secrets, name) && secrets[name] || undefined;
  };
}

/** The proxies with a login that `secrets.env` holds. */
export function proxyLoginsIn(variables: Env): string[] {
  try {
    return Object.values(proxyVariables(variables)).filter((proxy) => proxy.includes("@"));
  } catch {
    // A file that cannot be read is reported where a setting needs it.
    return [];
  }
}

/** Replaces each `${NAME}` in a value, at any depth. Throws if one is not set. */
export function expand(value: unknown, variables: Env): unknown {
  if (Array.isArray(value)) return value.map((item) => expand(item, variables));
  if (isSection(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, expand(item, variables)]));
  }
  if (typeof value !== "string") return value;
  return value.replace(REFERENCE, (reference, escaped, name) => {
    const found = escaped ? reference.slice(1) : variables(name);
    if (found === undefined) {
      throw new Error(`\${${name}} is not set: add ${name}=… to secrets.env, or let beckon doctor copy it`);
    }
    return found;
  });
}
