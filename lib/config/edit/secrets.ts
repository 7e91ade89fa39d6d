// Adds to secrets.env. The worker cannot see a shell's variables, so `install` and `doctor` offer to copy them there.
import { type Env, processEnv } from "../../base/env.ts";
import { writeAtomic } from "../../base/files.ts";
import { linkTarget } from "../../base/links.ts";
import { isSameProxy } from "../../channels/transport/route.ts";
import type { Config } from "../../model/config.ts";
import { proxyVariables } from "../../model/environment.ts";
import { exists } from "../predecessors/discover.ts";
import { readSettingsFile } from "../read/document.ts";
import { interpret } from "../read/load.ts";
import { parseVariables, secretsFile, variablesOf } from "../read/secrets.ts";
import { GARBLED, isGarbled } from "../read/section.ts";
import { readDocument } from "../read/source.ts";

/** The variables that `env` has and secrets.env lacks: those that the settings in use name, and proxies with a login. */
export function secretsToCopy({ path, problems, proxy, proxyLogins }: Config, env: Env = processEnv): string[] {
  if (path === undefined || problems.some(({ scope }) => scope === "file")) return [];
  const names = new Set<string>();
  const secrets = variablesOf(path);
  interpret(readDocument(path, env).root, (name) => {
    if (!secrets(name) && env(name)) names.add(name);
    // Some value for each, so that the names after a missing one are asked for too.
    return secrets(name) ?? env(name) ?? name;
  });
  for (const [name, value] of proxy ? [] : Object.entries(proxyVariables(env))) {
    if (value.includes("@") && !proxyLogins.some((known) => isSameProxy(known, value))) names.add(name);
  }
  return [...names];
}

/** Copies variables into the secrets.env of a configuration, and returns its path. */
export function copySecrets({ path }: Config, names: string[], env: Env = processEnv): string {
  const values = names.map((name) => [name, env(name) ?? proxyVariables(env)[name]]);
  addSecrets(secretsFile(path!), Object.fromEntries(values));
  return secretsFile(path!);
}

/** Appends variables to a secrets.env, where a later line wins. Throws if that would lose or alter anything. */
export function addSecrets(file: string, variables: Record<string, string>): void {
  if (Object.keys(variables).length === 0) return;
  const before = exists(linkTarget(file)) ? readSettingsFile(file) : "";
  if (isGarbled(before)) throw new Error(`Cannot add to ${file}: it ${GARBLED}`);
  const lines = Object.entries(variables).map(([name, value]) => {
    const line = ["'", '"', "`"].map((quote) => `${name}=${quote}${value}${quote}\n`)
      .find((line) => parseVariables(line)[name] === value);
    if (!line) throw new Error(`Cannot add ${name} to ${file}: its value has every kind of quote`);
    return line;
  });
  writeAtomic(linkTarget(file), (before && `${before.trimEnd()}\n`) + lines.join(""));
}
