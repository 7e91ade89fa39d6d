import ky from "ky";
import type { Outcome } from "../../model/outcome.ts";
import type { HttpRequest, Reply } from "../kit/channel.ts";
import { failureOf, timeoutOf } from "./connection_errors.ts";
import { startProbe } from "./probe.ts";
import { outcomeOf } from "./replies.ts";
import { clientFor, type Route } from "./route.ts";

const MAX_REPLY = 64 << 10;

/** Sends one request, once, and has the channel judge the reply. The outcome's texts may still hold credentials. */
export async function exchange(request: HttpRequest, timeout: number, route: Route): Promise<Outcome> {
  const url = new URL(request.url);
  // A client for each request: a kept connection may have died unseen, and what is lost on it cannot be sent again.
  using client = clientFor(route);
  using probe = url.host ? startProbe(url, route) : undefined;
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeout);
  try {
    const response = await ky(url, {
      method: request.method ?? "POST",
      headers: { "user-agent": "Beckon", ...request.headers },
      json: request.json,
      retry: 0,
      timeout: false,
      throwHttpErrors: false,
      // Following a 301 would repeat the POST as a GET with no body, and could end in a 200.
      redirect: "manual",
      signal: deadline.signal,
      fetch: (input, init) => fetch(input, { ...init, client }),
    });
    return outcomeOf(request, await readReply(response), response.headers);
  } catch (error) {
    if (!deadline.signal.aborted) return failureOf(error, url, route);
    return timeoutOf(url, route, timeout, await probe?.wasAnswered() ?? true);
  } finally {
    clearTimeout(timer);
  }
}

/** Goes through a whole exchange with an address that is its own reply, so that nothing leaves the process. */
export function rehearse(): Promise<Outcome> {
  const route = { proxies: {}, certificates: () => ({ trusted: [] }) };
  return exchange({ url: "data:,{}", json: {}, judge: () => ({ ok: true }) }, 1000, route);
}

async function readReply({ status, body }: Response): Promise<Reply> {
  const reply = { status, text: "", json: {}, isWhole: false };
  try {
    for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      if ((reply.text += chunk).length > MAX_REPLY) break;
    }
    reply.isWhole = true;
    reply.json = Object(JSON.parse(reply.text));
  } catch {
    // Plain words, a proxy's page, nothing, or a body that broke off: the channel judges by the status and the text.
  }
  return reply;
}
