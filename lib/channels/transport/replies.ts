// What a reply comes to: sent, worth another try, in doubt, or refused for good.
import type { Fault, Outcome } from "../../model/outcome.ts";
import type { HttpRequest, Refusal, Reply } from "../kit/channel.ts";

/** For a 429 that names no time. ntfy, which never does, grants one request every 5 s. */
const DEFAULT_WAIT = 5000;
/** A gateway gave up waiting for the service, which may have had the message all the same. 524 is Cloudflare's. */
const GATEWAY_TIMEOUTS = [504, 524];
/** The faults that pass by themselves. */
const PASSING: Fault[] = ["rate", "service", "portal", "proxy"];

export function outcomeOf(request: HttpRequest, reply: Reply, headers: Headers): Outcome {
  const { status } = reply;
  if (status >= 300 && status < 400) return redirected(request, status, headers.get("location"));
  const verdict = request.judge(reply);
  if (verdict.ok && status < 300) {
    return { status: "sent", answer: words(verdict.answer) || `HTTP ${status}`, receipt: verdict.receipt };
  }
  if (status < 300 && !reply.isWhole) {
    return {
      status: "failed",
      fault: "timeout",
      reason: `HTTP ${status}, and then the reply broke off`,
      inDoubt: true,
    };
  }
  const refusal: Refusal = verdict.ok ? { ok: false } : verdict;
  const reason = reasonOf(refusal, reply);
  if (GATEWAY_TIMEOUTS.includes(status)) return { status: "failed", fault: "timeout", reason, inDoubt: true };
  const fault = refusal.fault ?? faultOf(reply);
  if (!PASSING.includes(fault)) return { status: "failed", fault, reason };
  const asked = [refusal.retryAfter, waitOf(headers.get("retry-after"))].filter(Number.isFinite) as number[];
  if (asked.length === 0 && fault === "rate") asked.push(DEFAULT_WAIT);
  return { status: "failed", fault, reason, retryAfter: Math.max(0, ...asked) };
}

function faultOf({ status, text }: Reply): Fault {
  if (status === 511 || (status < 300 && /^\s*</.test(text))) return "portal";
  if (status >= 500 || status === 408) return "service";
  if (status === 429) return "rate";
  if (status === 407) return "proxy";
  return status === 401 || status === 403 ? "credential" : "refused";
}

function reasonOf(refusal: Refusal, { status, text }: Reply): string {
  if (status === 407) return "HTTP 407: put the proxy's address, with a valid login, in secrets.env";
  const page = text.replace(/<[^<>]*>/g, " ").trim() || "no reason given";
  if (status >= 300) return `HTTP ${status}: ${words(refusal.reason) || page}`;
  return words(refusal.reason) || `not this service's reply: ${page}`;
}

function redirected({ url, mayRedirectAfterwards }: HttpRequest, status: number, location: string | null): Outcome {
  const from = new URL(url);
  const to = URL.parse(location ?? "", from) ?? from;
  const reason = `HTTP ${status}: redirected to ${to.protocol.slice(0, -1)} on ${to.host}`;
  const isSameHost = to.hostname === from.hostname;
  // A portal cannot speak for a secure site, so there a permanent redirect is the server's own.
  const hasMoved = [301, 308].includes(status) && (isSameHost || from.protocol === "https:");
  if (hasMoved || (isSameHost && to.protocol !== from.protocol)) {
    return { status: "failed", fault: "refused", reason: `${reason}; put the final address in the configuration` };
  }
  if (mayRedirectAfterwards && status !== 307 && (from.protocol === "https:" || status === 303)) {
    return {
      status: "failed",
      fault: "refused",
      reason: `${reason}, perhaps after it took the message`,
      inDoubt: true,
    };
  }
  return { status: "failed", fault: "portal", reason: `${reason}, as by a network's sign-in page`, retryAfter: 0 };
}

// A channel takes these from the reply's JSON, where another server may have put anything.
function words(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** The milliseconds in a `Retry-After` header, which holds seconds or a date. NaN if there is none. */
function waitOf(header: string | null): number {
  return Math.ceil(/^[\d.]+$/.test(header ?? "") ? Number(header) * 1000 : Date.parse(header ?? "") - Date.now());
}
