// When `fetch` is aborted, it does not say whether it had a connection. That decides whether the message may have
// arrived. So a slow request gets a second connection beside it, on which nothing is sent: if that one is never
// answered, the request's was not either.
import { proxyFor, type Route } from "./route.ts";

/** The milliseconds within which a nearby server replies, and so never sees a probe. */
const HEAD_START = 50;
/** The least milliseconds for which a probe must go unanswered, however short the request's timeout is. */
const PATIENCE = 2000;

const PORTS: Record<string, number> = { "http:": 80, "https:": 443 };
const SOCKS_PORT = 1080;

export interface Probe extends Disposable {
  /** Whether the server, or the proxy if there is one, has answered in any way. */
  wasAnswered(): Promise<boolean>;
}

export function startProbe(url: URL, route: Route): Probe {
  const stop = new AbortController();
  const { promise: answered, resolve } = Promise.withResolvers<boolean>();
  const started = performance.now();
  const probe = () => connect(proxyFor(url, route) ?? url, stop.signal).catch(() => {}).then(() => resolve(true));
  const timers = [setTimeout(probe, HEAD_START)];
  return {
    wasAnswered() {
      timers.push(setTimeout(() => resolve(false), Math.max(0, started + PATIENCE - performance.now())));
      return answered;
    },
    [Symbol.dispose]() {
      timers.forEach(clearTimeout);
      stop.abort();
    },
  };
}

async function connect({ protocol, hostname: host, port }: URL, signal: AbortSignal): Promise<void> {
  const hostname = host.replace(/^\[|\]$/g, "");
  using socket = await Deno.connect({ hostname, port: Number(port || (PORTS[protocol] ?? SOCKS_PORT)), signal });
  if (protocol !== "https:") return;
  // A firewall or a VPN may accept the connection, and then let the handshake hang.
  using secure = await Deno.startTls(socket, { hostname });
  await Promise.race([secure.handshake(), new Promise((resolve) => signal.addEventListener("abort", resolve))]);
}
