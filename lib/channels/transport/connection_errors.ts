// What a request that got no reply comes to. Only a failure to connect proves that nothing arrived.
import type { Outcome } from "../../model/outcome.ts";
import { proxyFor, type Route } from "./route.ts";

const LOCAL_NETWORK =
  "On a Mac, allow the app that started the agent (your editor or terminal) under System Settings, " +
  "Privacy & Security, Local Network";

export function failureOf(error: unknown, url: URL, route: Route): Outcome {
  let text = "";
  for (let cause = error; cause instanceof Error; cause = cause.cause) text = cause.message;
  // https://fetch.spec.whatwg.org/#port-blocking
  if (/port \d+ are blocked/.test(text)) {
    return { status: "failed", fault: "network", reason: `Deno sends nothing to port ${url.port}: use another` };
  }
  // The part before this mark repeats the address.
  const [, stage, detail = text] = /client error \((\w+)\): (.*)/s.exec(text) ?? [];
  if (stage !== "Connect") {
    return {
      status: "failed",
      fault: "network",
      reason: `the connection to ${url.host} broke: ${detail}`,
      inDoubt: true,
    };
  }
  if (!/certificate|tls|handshake|corrupt message|fatal alert/i.test(detail)) return unreachable(url, route, detail);
  // A captive portal answers for a secure site with a certificate of its own, so this may pass too.
  const reason = [`no secure connection to ${url.host}: ${detail}`, route.certificates().trouble];
  return { status: "failed", fault: "tls", reason: reason.filter(Boolean).join(". "), retryAfter: 0 };
}

export function timeoutOf(url: URL, route: Route, timeout: number, wasConnected: boolean): Outcome {
  if (!wasConnected) return unreachable(url, route, `no connection within ${timeout / 1000} s`);
  return { status: "failed", fault: "timeout", reason: `no answer within ${timeout / 1000} s`, inDoubt: true };
}

function unreachable(url: URL, route: Route, detail: string): Outcome {
  const proxy = proxyFor(url, route);
  let reason = `cannot reach ${url.host}${proxy ? ` with the proxy ${proxy.host} set` : ""}: ${detail}`;
  if (/authentication/i.test(detail)) reason += ". Put the proxy's address, with its login, in secrets.env";
  if (Deno.build.os === "darwin" && /No route to host/i.test(detail)) reason += `. ${LOCAL_NETWORK}`;
  return { status: "failed", fault: proxy ? "proxy" : "network", reason, retryAfter: 0 };
}
