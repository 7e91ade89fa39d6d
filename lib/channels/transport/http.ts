import ky from "ky";
import type { Fault, Outcome } from "../../model/outcome.ts";
import type { HttpRequest, Reply } from "../kit/channel.ts";

const MAX_REPLY = 64 << 10;
/** For a 429 that names no time. ntfy, which never does, grants one request every 5 s. */
const DEFAULT_WAIT = 5000;

/** Sends one request, once, and has the channel judge the reply. The outcome's texts may still hold credentials. */
export async function exchange(request: HttpRequest, timeout: number, proxy?: string): Promise<Outcome> {
  // Deno reads this when it first needs a certificate. Without it, a company's own CA is unknown.
  if (!Deno.env.get("DENO_TLS_CA_STORE")) Deno.env.set("DENO_TLS_CA_STORE", "mozilla,system");
  // A client for each request: a kept connection may have died unseen, and what is lost on it cannot be sent again.
  using client = Deno.createHttpClient(proxy ? { proxy: { url: proxy } } : {});
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeout);
  try {
    const response = await ky(request.url, {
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
    return judged(request, await readReply(response), response.headers);
  } catch (error) {
    if (deadline.signal.aborted) return inDoubt("timeout", `no answer within ${timeout / 1000} s`);
    return unsent(error, new URL(request.url));
  } finally {
    clearTimeout(timer);
  }
}

function failed(fault: Fault, reason: string, retryAfter?: number): Outcome {
  return { status: "failed", fault, reason, ...(retryAfter !== undefined && { retryAfter }) };
}

function inDoubt(fault: Fault, reason: string): Outcome {
  return { status: "failed", fault, reason, inDoubt: true };
}

async function readReply({ status, body }: Response): Promise<Reply> {
  let text = "";
  try {
    for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      if ((text += chunk).length > MAX_REPLY) break;
    }
    return { status, text, json: Object(JSON.parse(text)) };
  } catch {
    // Plain words, a proxy's page, nothing, or a body that broke off: the channel judges by the status and the text.
    return { status, text, json: {} };
  }
}

function judged(request: HttpRequest, reply: Reply, headers: Headers): Outcome {
  const { status } = reply;
  if (status >= 300 && status < 400) {
    const target = URL.parse(headers.get("location") ?? "", request.url);
    const where = target ? ` to ${target.protocol.slice(0, -1)} on ${target.host}` : "";
    return failed("refused", `HTTP ${status}: redirected${where}; put the final address in the configuration`);
  }
  if (status === 407) return failed("proxy", "HTTP 407: the proxy wants a valid name and password");
  const verdict = request.judge(reply);
  if (verdict.ok && status < 300) {
    return { status: "sent", answer: words(verdict.answer) || `HTTP ${status}`, receipt: verdict.receipt };
  }
  const refusal: Omit<typeof verdict & { ok: false }, "ok"> = verdict.ok ? {} : verdict;
  const page = reply.text.replace(/<[^<>]*>/g, " ").trim() || "no reason given";
  const reason = words(refusal.reason) || (status < 300 ? `not this service's reply: ${page}` : page);
  const fault = refusal.fault ??
    (status === 429 ? "rate" : status === 401 || status === 403 ? "credential" : "refused");
  const wait = refusal.retryAfter ?? (status === 429 && waitOf(headers.get("retry-after")));
  return failed(fault, status < 300 ? reason : `HTTP ${status}: ${reason}`, wait === false ? undefined : wait);
}

// A channel takes these from the reply's JSON, where another server may have put anything.
function words(value: unknown): string {
  return typeof value === "string" ? value : "";
}

function waitOf(header: string | null): number {
  if (!header) return DEFAULT_WAIT;
  const wait = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(wait) ? DEFAULT_WAIT : Math.max(0, Math.ceil(wait));
}

function unsent(error: unknown, url: URL): Outcome {
  let text = "";
  for (let cause = error; cause instanceof Error; cause = cause.cause) text = cause.message;
  // https://fetch.spec.whatwg.org/#port-blocking
  if (/port \d+ are blocked/.test(text)) {
    return failed("network", `Deno sends nothing to port ${url.port}: use another`);
  }
  // The part before this mark repeats the address. Only a failure to connect proves that nothing arrived.
  const [, stage, detail = text] = /client error \((\w+)\): (.*)/s.exec(text) ?? [];
  if (stage !== "Connect") return inDoubt("network", `the connection to ${url.host} broke: ${detail}`);
  if (/certificate|tls|handshake|corrupt message|fatal alert/i.test(detail)) {
    return failed("tls", `no secure connection to ${url.host}: ${detail}`, /certificate/i.test(detail) ? undefined : 0);
  }
  return failed(/tunnel|proxy|socks/i.test(detail) ? "proxy" : "network", `cannot reach ${url.host}: ${detail}`, 0);
}
