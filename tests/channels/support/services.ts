// Each HTTP service as its documentation describes it: what it accepts, how it refuses, and what a reader would see.
import { Buffer } from "node:buffer";

/** The credential in every row. Redaction does not know it for one, so only the transport can hide it. */
export const KEY = "plainkeyword";

const json = (body, status = 200, headers = {}) => Response.json(body, { status, headers });
const bytes = (text) => Buffer.byteLength(text);
const points = (text) => [...text].length;
const WAIT = { "retry-after": "7" };

// A reader sees none of the syntax that is live, and PING in place of a mention.
const tags = (text) => text.replace(/<(@|at )[^>]*>/g, "PING").replace(/<\/?[a-z][^>]*>|!?\[[^\]]*\]\([^)]*\)/g, "");
const markdown = (text) =>
  tags(text).replace(/^(#+|[->]|\d+\.) /gm, "").replace(/(\*\*?|`|~~)(.+?)\1/g, "$2").replaceAll("&amp;", "&")
    .replace(/(?<=^|\s)(__?)(.+?)\1(?=\s|$)/gm, "$2");
const slackText = (text) =>
  text.replace(/<[!@][^>]*>/g, "PING").replace(/<[^>]*>/g, "").replaceAll("&lt;", "<").replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
const discordText = (text) => text.replace(/\\([^\w\s]|_)|^[-#>] |[*_~`]|\[[^\]]*\]\(.*?\)|<@\d+>/gm, "$1");

/** Every value with this key, at any depth. */
function all(value, key) {
  if (typeof value !== "object" || !value) return [];
  return Object.entries(value).flatMap(([name, inner]) =>
    name === key && typeof inner === "string" ? [inner] : all(inner, key)
  );
}

const robot = (errcode, errmsg, status = 200) => json({ errcode, errmsg }, status);

/**
 * - `serve` enforces the service's rules, and `shown` is what a reader sees.
 * - `error(status, reason)` is the service's own shape of a refusal. `inside` says that it comes with HTTP 200.
 * - `busy` is its answer to too many requests, with the wait that Beckon should then ask for.
 */
export const SERVICES = {
  telegram: {
    settings: (server) => ({ server, bot_token: `12345:${KEY}`, chat_id: -100200 }),
    error: (status, description) => json({ ok: false, error_code: status, description }, status),
    busy: [() => json({ ok: false, error_code: 429, description: "slow", parameters: { retry_after: 7 } }, 429), 7000],
    serve({ url, json: { chat_id, text, entities } }) {
      if (!url.pathname.startsWith(`/bot12345:${KEY}/`)) return this.error(401, "Unauthorized");
      if (String(chat_id) !== "-100200") return this.error(400, "Bad Request: chat not found");
      if (points(text) > 4096) return this.error(400, "Bad Request: message is too long");
      if (entities.some(({ offset, length }) => offset + length > text.length)) return this.error(400, "bad entity");
      return json({ ok: true, result: { message_id: 77 } });
    },
    shown: ({ text, parse_mode }) => (parse_mode ? tags(text) : text).replace(/(?<!\w)@\w{5,}/g, "PING"),
  },
  bark: {
    settings: (server) => ({ server, key: KEY }),
    error: (status, message, code = status) => json({ code, message }, status),
    serve({ url, json: body, text }) {
      if (url.pathname !== "/push" || body.device_key !== KEY) return this.error(400, "failed to get device token");
      if (typeof body.id !== "string" || bytes(body.id) > 64) return this.error(500, "push failed: BadCollapseId");
      // The server wraps the fields in Apple's envelope.
      return bytes(text) + 300 > 4096 ? this.error(500, "push failed: PayloadTooLarge") : this.error(200, "success");
    },
    shown: ({ title, body }) => `${title}\n${body}`,
  },
  pushover: {
    settings: (server) => ({ server, app_token: KEY, user_key: `u${KEY}` }),
    error: (status, reason) => json({ status: 0, errors: [reason] }, status),
    busy: [() => json({ status: 0, errors: ["slow"] }, 429), undefined, "quota"],
    leastWait: 5000,
    serve({ url, json: { token, user, title, message, priority } }) {
      if (url.pathname !== "/1/messages.json" || token !== KEY || user !== `u${KEY}`) return this.error(400, "invalid");
      if (!message || points(message) > 1024 || points(title) > 250) return this.error(400, "too long");
      return priority === 2 ? this.error(400, "expire must be supplied") : json({ status: 1, request: "r1" });
    },
    shown: ({ title, message, html }) => `${title}\n${html ? tags(message) : message}`,
  },
  ntfy: {
    settings: (server) => ({ server, topic: "alerts", token: KEY }),
    error: (http, error) => json({ code: http * 100 + 1, http, error }, http),
    busy: [() => json({ code: 42901, http: 429, error: "slow" }, 429), 5000],
    serve({ url, method, headers, json: body, text }) {
      if (headers.get("authorization") !== `Bearer ${KEY}`) return this.error(401, "unauthorized");
      if (method === "PUT" && /^\/alerts\/\w+\/clear$/.test(url.pathname)) return json({ event: "message_clear" });
      if (bytes(text) >= 8192) return this.error(413, "JSON body too large");
      if (url.pathname !== "/" || typeof body.priority !== "number") return this.error(400, "invalid request");
      if (bytes(body.message) > 4095) return this.error(400, "attachments not allowed");
      return json({ id: "n1", event: "message", topic: body.topic, sequence_id: body.sequence_id });
    },
    shown: (body) => `${body.title}\n${body.markdown ? markdown(body.message) : body.message}`,
  },
  gotify: {
    settings: (server) => ({ server: `${server}/gotify/`, app_token: KEY }),
    error: (errorCode, errorDescription) => json({ error: "Error", errorCode, errorDescription }, errorCode),
    serve({ url, headers, json: { message } }) {
      if (headers.get("x-gotify-key") !== KEY) return this.error(401, "you need to provide a valid access token");
      return url.pathname === "/gotify/message" && message ? json({ id: 5 }) : this.error(400, "message is required");
    },
    shown: ({ title, message }) => `${title}\n${message}`,
  },
  wechat: {
    formats: ["markdown", "text"],
    settings: (server) => ({ webhook: `${server}/cgi-bin/webhook/send?key=${KEY}` }),
    inside: 93000,
    error: (status, reason, code = 40000) => robot(code, reason, status),
    busy: [() => robot(45009, "slow"), 60_000],
    serve({ url, json: body }) {
      if (url.searchParams.get("key") !== KEY) return robot(93000, "invalid webhook url");
      const limit = { text: 2048, markdown: 4096 }[body.msgtype];
      return bytes(body[body.msgtype].content) <= limit ? robot(0, "ok") : robot(40058, "exceed max length");
    },
    shown: (body) => body.text ? tags(body.text.content) : markdown(body.markdown.content),
  },
  feishu: {
    formats: ["card", "text"],
    settings: (server) => ({ webhook: `${server}/open-apis/bot/v2/hook/${KEY}`, secret: `s${KEY}`, keyword: "告警" }),
    inside: 19021,
    error: (status, msg, code = 9499) => json({ code, msg }, status),
    busy: [() => json({ code: 11232, msg: "slow" }), 10_000],
    async serve({ json: body, text }) {
      const fresh = typeof body.timestamp === "string" && Math.abs(Date.now() / 1000 - body.timestamp) < 3600;
      if (!fresh || body.sign !== await hmac(`${body.timestamp}\ns${KEY}`, "")) return this.error(200, "sign", 19021);
      if (!text.includes("告警")) return this.error(200, "Key Words Not Found", 19024);
      const filled = all(body, "content").every(Boolean) &&
        body[{ text: "content", interactive: "card" }[body.msg_type]];
      return filled && bytes(text) <= 20_000 ? this.error(200, "success", 0) : this.error(400, "Bad Request");
    },
    shown({ card, content }) {
      if (!card) return tags(content.text);
      const text = all(card, "content").join("\n");
      return all(card, "tag").some((tag) => /md|markdown/.test(tag)) ? markdown(text) : text;
    },
  },
  dingtalk: {
    formats: ["markdown", "text"],
    settings: (server) => ({
      webhook: `${server}/robot/send?access_token=${KEY}`,
      secret: `SEC${KEY}`,
      keyword: "告警",
    }),
    inside: 310000,
    error: (status, reason, code = 40000) => robot(code, reason, status),
    busy: [() => robot(410100, "slow"), 600_000],
    async serve({ url, json: body, text }) {
      const { access_token, timestamp, sign } = Object.fromEntries(url.searchParams);
      if (access_token !== KEY) return robot(300005, "token is not exist");
      const fresh = Math.abs(Date.now() - timestamp) < 3_600_000;
      if (!fresh || sign !== await hmac(`SEC${KEY}`, `${timestamp}\nSEC${KEY}`)) return robot(310000, "sign not match");
      if (!text.includes("告警")) return robot(310000, "keywords not in content");
      if (body.msgtype === "markdown" && !body.markdown.title) return robot(400402, "title is missing");
      return bytes(text) > 20_000 ? robot(460101, "message too long") : robot(0, "ok");
    },
    shown: (body) => body.text ? body.text.content : markdown(body.markdown.text),
  },
  slack: {
    formats: ["markdown", "text"],
    settings: (server) => ({ webhook: `${server}/services/T1/B1/${KEY}` }),
    error: (status, reason) => new Response(reason, { status }),
    serve({ json: { text, blocks = [] } }) {
      const within = (object, max) => object.text.length > 0 && object.text.length <= max;
      const valid = ({ type, text, fields, elements }) =>
        type === "context"
          ? elements.every((one) => within(one, 3000))
          : within(text, type === "header" ? 150 : 3000) &&
            (!fields || fields.length > 0 && fields.length <= 10 && fields.every((one) => within(one, 2000)));
      if (!text || text.length > 4000) return this.error(400, "no_text");
      return blocks.every(valid) ? new Response("ok") : this.error(400, "invalid_blocks");
    },
    shown(body) {
      const text = slackText(all(body, "text").join("\n"));
      const styled = body.mrkdwn !== false || all(body, "type").includes("mrkdwn");
      return styled ? markdown(text).replace(/@(everyone|here)/g, "PING") : text;
    },
  },
  discord: {
    formats: ["embed", "text"],
    settings: (server) => ({ webhook: `${server}/api/webhooks/1/${KEY}` }),
    error: (status, message) => json({ code: 0, message }, status),
    busy: [() => json({ message: "slow", retry_after: 1.35 }, 429, { "retry-after": "1" }), 1350],
    serve({ url, method, headers, json: { content, embeds = [] } }) {
      if (!url.pathname.startsWith("/api/v10/webhooks/")) return this.error(400, "no version");
      if (!/^DiscordBot \(.+, .+\)/.test(headers.get("user-agent"))) return this.error(403, "blocked");
      const valid = ({ title, description, fields, footer }) =>
        title.length <= 256 && description.length <= 4096 && footer.text.length <= 2048 &&
        fields.every(({ value }) => value && value.length <= 1024) &&
        [title, description, footer.text, ...fields.flatMap(Object.values)].join("").length <= 6000;
      if (content?.length > 2000 || !embeds.every(valid)) return this.error(400, "Invalid Form Body");
      const answers = method === "PATCH" || url.searchParams.get("wait") === "true";
      return answers ? json({ id: "1234567890123456789" }) : new Response(null, { status: 204 });
    },
    shown({ content, embeds: [embed] = [], allowed_mentions }) {
      const parts = embed ? [embed.title, embed.description, ...embed.fields.map(({ value }) => value)] : [content];
      return discordText(parts.join("\n")) + (allowed_mentions?.parse?.length === 0 ? "" : "PING");
    },
  },
  teams: {
    formats: ["card", "text"],
    settings: (server) => ({ webhook: `${server}/workflows/1/invoke?sp=%2Ftriggers%2Fmanual&sig=${KEY}` }),
    error: (status, message) => json({ error: { code: "Refused", message } }, status),
    serve({ url, headers, json: body, text }) {
      if (url.searchParams.get("sig") !== KEY || headers.has("authorization")) return this.error(401, "not authorised");
      if (text.length * 2 > 28_000) return this.error(413, "too large");
      const card = body.type === "message" && body.attachments[0].content.type === "AdaptiveCard";
      return card ? new Response(null, { status: 202 }) : this.error(400, "schema mismatch");
    },
    shown(body) {
      const text = all(body, "text").join("\n").replace(/\{\{DATE.*?\}\}/g, "");
      return all(body, "type").includes("TextBlock") ? markdown(text) : text;
    },
  },
  webhook: {
    settings: (server) => ({ url: `${server}/in/${KEY}`, headers: { Authorization: `Bearer h${KEY}` } }),
    anyBody: true,
    error: (status, reason) => new Response(reason, { status }),
    serve({ headers, json: body, text }) {
      if (headers.get("authorization") !== `Bearer h${KEY}`) return this.error(401, "who?");
      return bytes(text) > 20_000 && !body.alerts ? this.error(413, "too large") : new Response(null, { status: 204 });
    },
    shown: ({ title, body }) => `${title}\n${body}`,
  },
};

for (const service of Object.values(SERVICES)) {
  service.busy ??= [() => new Response(service.error(429, "slow").body, { status: 429, headers: WAIT }), 7000];
}

/** HMAC-SHA256 in base64, by other code than the product's. */
export async function hmac(key, text) {
  return (await import("node:crypto")).createHmac("sha256", key).update(text).digest("base64");
}
