// One worker serves every session, so it keeps nothing of the session that started it. What a delivery needs of a
// session's environment travels with the signal, which is stored and so never holds a credential.
import { type Env, processEnv, WINDOWS } from "../base/env.ts";
import type { Place } from "./place.ts";

/** Each may be spelt in lower case too. */
export const PROXY_VARIABLES = ["HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY"];
/** Each names a file or a folder of certificates to trust. */
export const CERTIFICATE_VARIABLES = ["SSL_CERT_FILE", "SSL_CERT_DIR", "DENO_CERT", "NODE_EXTRA_CA_CERTS"];
/** Holds the proxies with a login that the worker's first session had. It is in the worker's memory only. */
export const PROXY_LOGINS = "BECKON_PROXY_LOGINS";

const SESSION_VARIABLES = ["PATH", "TZ", "LANG", "PULSE_SERVER", "WSL_INTEROP", ...CERTIFICATE_VARIABLES];

/** What describes the user and the machine, and so is the same in every session. */
const SYSTEM_VARIABLES = [
  "HOME USER LOGNAME SHELL TMPDIR LANG HOMEBREW_PREFIX DENO_DIR XDG_CACHE_HOME XDG_DATA_HOME",
  "USERPROFILE USERNAME APPDATA LOCALAPPDATA ProgramData ProgramFiles TEMP TMP",
  "SystemRoot SystemDrive windir ComSpec PATHEXT",
].join(" ").split(" ");

const STANDARD_PATH = "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin:/opt/homebrew/bin:/run/current-system/sw/bin";

type Variables = Record<string, string>;

function pick(names: readonly string[], env: Env): Variables {
  return Object.fromEntries(names.map((name) => [name, env(name)]).filter(([, value]) => value));
}

/** The proxy variables as they are set, logins included. */
export function proxyVariables(env: Env): Variables {
  return pick(PROXY_VARIABLES, (name) => env(name) ?? env(name.toLowerCase()));
}

/** A proxy's address with no name and password. */
export function withoutProxyLogin(proxy: string): string {
  return proxy.replace(/^(\w+:\/\/)?.*@/s, "$1");
}

/** What travels with a session's signals, with the variables named in `more`. */
export function sessionVariables(env: Env, more: readonly string[] = []): Variables {
  const proxies = proxyVariables(env);
  return {
    ...pick([...SESSION_VARIABLES, ...more], env),
    ...pick(Object.keys(proxies), (name) => withoutProxyLogin(proxies[name])),
  };
}

export function systemVariables(env: Env = processEnv): Variables {
  return pick(SYSTEM_VARIABLES, env);
}

/** The whole environment of a worker that is started from `env`. */
export function workerEnvironment(env: Env): Variables {
  const logins = Object.values(proxyVariables(env)).filter((proxy) => proxy.includes("@"));
  const windows = env("SystemRoot") ?? "C:\\Windows";
  return {
    ...systemVariables(env),
    PATH: WINDOWS ? `${windows}\\System32;${windows}` : STANDARD_PATH,
    [PROXY_LOGINS]: env(PROXY_LOGINS) ?? logins.join("\n"),
    // Deno would otherwise look for its own updates, and put a stand-in for `node` on the PATH of the worker's children.
    DENO_NO_UPDATE_CHECK: "1",
    DENO_DISABLE_NODE_SHIM: "1",
  };
}

/** A session's environment, as far as it travelled. */
export function envOf(place: Place): Env {
  const variables: Partial<Variables> = place.env;
  return (name) => variables[name] ?? (SYSTEM_VARIABLES.includes(name) ? processEnv(name) : undefined);
}

/** The same for two sessions only if their requests take the same way to a service. */
export function routeKey(place: Place): string {
  return JSON.stringify(pick([...PROXY_VARIABLES, ...CERTIFICATE_VARIABLES], envOf(place)));
}
