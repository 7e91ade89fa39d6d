// When `fetch` is aborted, it does not say whether it had a connection. That decides whether the message may have
// arrived. So a slow request gets a second connection beside it, on which nothing is sent: if that one is never
// answered, the request's was not either.
import { clientFor, type Route } from "./route.ts";

/** The milliseconds within which a nearby server replies, and so never sees a probe. */
const HEAD_START = 50;
/** The least milliseconds for which a probe must go unanswered, however short the request's timeout is. */
const PATIENCE = 2000;

export interface Probe extends Disposable {
  /** Whether its connection was made or refused. */
  wasAnswered(): Promise<boolean>;
}

export function startProbe(url: URL, route: Route): Probe {
  const stop = new AbortController();
  const { promise: answered, resolve } = Promise.withResolvers<boolean>();
  const started = performance.now();
  const probe = () => connect(url, route, stop.signal).catch(() => {}).then(() => resolve(true));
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

/**
 * Connects as the request does, through its proxy and with its handshake. Over HTTP/1.1, Deno then finds that the body
 * cannot be read, and hangs up before it has written anything.
 */
async function connect({ origin }: URL, route: Route, signal: AbortSignal): Promise<void> {
  using client = clientFor(route, { http2: false });
  const body = new ReadableStream({ start: (stream) => stream.error(new Error("A probe has nothing to send")) });
  await fetch(origin, { method: "POST", body, client, signal });
}
