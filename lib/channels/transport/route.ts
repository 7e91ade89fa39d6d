// The way that one session's requests take: its own proxy and certificates, and never another session's.
import { processEnv } from "../../base/env.ts";
import { readIfThere } from "../../base/files.ts";
import type { Config } from "../../model/config.ts";
import {
  CERTIFICATE_VARIABLES,
  envOf,
  PROXY_LOGINS,
  PROXY_VARIABLES,
  proxyVariables,
  withoutProxyLogin,
} from "../../model/environment.ts";
import type { Place } from "../../model/place.ts";
import { type Certificates, certificatesOf } from "./certificates.ts";

export interface Route {
  /** The proxy variables, with their logins. */
  proxies: Partial<Record<string, string>>;
  certificates(): Certificates;
}

export function routeOf(place: Place, config: Config): Route {
  const { proxy } = config;
  const proxies = { ...sessionProxies(place, config), ...(proxy && { HTTPS_PROXY: proxy, HTTP_PROXY: proxy }) };
  let certificates: Certificates | undefined;
  return { proxies, certificates: () => certificates ??= certificatesOf(envOf(place)) };
}

/** A session's proxy variables. A login does not travel with the signal, so one is looked for by its address. */
export function sessionProxies(place: Place, { proxyLogins }: Config): Record<string, string> {
  const travelled = Object.entries(proxyVariables(envOf(place)));
  if (travelled.length === 0) return {};
  const known = [
    ...proxyLogins,
    ...ownProxies(place),
    ...Object.values(proxyVariables(processEnv)),
    ...processEnv(PROXY_LOGINS)?.split("\n") ?? [],
  ].filter((proxy) => proxy.includes("@"));
  const withLogin = (proxy: string) => known.find((other) => isSameProxy(other, proxy)) ?? proxy;
  return Object.fromEntries(travelled.map(([name, value]) => [name, name === "NO_PROXY" ? value : withLogin(value)]));
}

/** The proxies that the session's agent was started with, which Linux shows for as long as it runs. */
function ownProxies({ pid }: Place): string[] {
  const variables = (readIfThere(`/proc/${pid}/environ`) ?? "").split("\0");
  return variables.flatMap((variable) => /^(?:https?|all)_proxy=(.*)/is.exec(variable)?.[1] ?? []);
}

function proxyUrl(proxy: string): URL | null {
  return URL.parse(proxy.includes("://") ? proxy : `http://${proxy}`);
}

/** Whether two proxies have one scheme, host and port, whatever their logins. */
export function isSameProxy(...proxies: [string, string]): boolean {
  const [a, b] = proxies.map(withoutProxyLogin).map(proxyUrl);
  return Boolean(a && b && a.protocol === b.protocol && a.host === b.host);
}

/** The proxy that is set for an address. Deno still goes round it if `NO_PROXY` names the host. */
export function proxyFor({ protocol }: URL, { proxies }: Route): URL | undefined {
  const proxy = proxies[protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY"] ?? proxies.ALL_PROXY;
  return proxy && proxyUrl(proxy) || undefined;
}

/** Deno reads a client's proxies from the environment as it makes it, so the route's stand there for that moment. */
export function clientFor(
  { proxies, certificates }: Route,
  options: Deno.CreateHttpClientOptions = {},
): Deno.HttpClient {
  const names = [...PROXY_VARIABLES.map((name) => name.toLowerCase()), ...PROXY_VARIABLES, ...CERTIFICATE_VARIABLES];
  const before = Object.fromEntries(names.map((name) => [name, Deno.env.get(name)]));
  const apply = (variables: Route["proxies"]): void =>
    names.forEach((name) =>
      variables[name] === undefined ? Deno.env.delete(name) : Deno.env.set(name, variables[name])
    );
  // Deno reads this when it first needs a certificate. Without it, a company's own CA is unknown.
  if (!Deno.env.get("DENO_TLS_CA_STORE")) Deno.env.set("DENO_TLS_CA_STORE", "mozilla,system");
  const caCerts = certificates().trusted;
  try {
    apply(proxies);
    return Deno.createHttpClient({ ...options, caCerts });
  } catch {
    // One damaged certificate must not stop the requests that need none of them.
    certificates().trouble ??= `One of ${CERTIFICATE_VARIABLES.join(", ")} names a damaged certificate`;
    return Deno.createHttpClient(options);
  } finally {
    apply(before);
  }
}
