import { optional, type Values } from "../base/settings.ts";
import { text } from "../base/values.ts";
import { BREAK } from "../message/escape.ts";
import { defineChannel, type Delivery, type HttpRequest, type Reply, type Verdict } from "./kit/channel.ts";
import { colourOf, endingOf, formatSetting, plainText, webhookSetting } from "./kit/chat.ts";

const COLOURS = { red: 0xe5484d, green: 0x30a46c, orange: 0xf5a524, blue: 0x3e82f7, grey: 0x8b8d98 };
const SUPPRESS_EMBEDS = 4;
// Redaction leaves no address in an agent's text, so one here is from the person's template and must stay whole.
const MARKUP = /(https?:\/\/\S+)|[\\*_~`|<>#[\]]|(?<=^ *)-|(?<=^ *\d+)\.|:(?=\w+:)/gm;

const settings = {
  webhook: webhookSetting("The channel's settings: Integrations, Webhooks, New Webhook, Copy Webhook URL"),
  format: formatSetting("embed"),
  thread_id: optional(text, { description: "A thread of the channel. A forum channel needs one" }),
};

/** https://discord.com/developers/docs/resources/webhook#execute-webhook */
export const discord = defineChannel({
  type: "discord",
  label: "Discord",
  delay: 300,
  teamChat: true,
  ceiling: 30,
  // The limit of the text format. An embed has twice as much.
  limit: { max: 2000, unit: "characters" },
  settings,
  escape: (text) =>
    text.replace(MARKUP, (mark, link) => link ?? `\\${mark}`).replace(/(?<![\w/])@(?=\w)/g, `@${BREAK}`),
  send: (delivery) => request(delivery, ""),
  withdraw: (delivery, { id }, cause) => ({
    ...request(delivery, `/messages/${id}`, endingOf(delivery, cause)),
    method: "PATCH",
  }),
});

function request(delivery: Delivery<Values<typeof settings>>, path: string, ending?: string): HttpRequest {
  const { settings, words } = delivery;
  const url = new URL(settings.webhook);
  // With no version the API is an old one, whose retry_after is in milliseconds.
  url.pathname = url.pathname.replace(/\/api(\/v\d+)?\/webhooks\//, "/api/v10/webhooks/").replace(/\/*$/, path);
  // Without it the answer is 204 even when the message was not saved, and holds no id.
  if (!ending) url.searchParams.set("wait", "true");
  if (settings.thread_id) url.searchParams.set("thread_id", settings.thread_id);
  const embed = {
    title: words.title,
    description: [words.lead, ending].filter(Boolean).join("\n"),
    color: COLOURS[ending ? "grey" : colourOf(words)],
    fields: words.fields.map((field) => ({ ...field, inline: true })),
    // A footer has no Markdown, and would show the backslashes.
    footer: { text: words.footer.replace(/\\(.)/g, "$1") },
  };
  return {
    url,
    // The API may block a client that does not introduce itself in this form.
    headers: { "user-agent": "DiscordBot (Beckon, 1)" },
    json: {
      ...settings.format === "text"
        ? { content: plainText(words, ending), flags: SUPPRESS_EMBEDS }
        : { embeds: [embed] },
      allowed_mentions: { parse: [] },
    },
    judge,
  };
}

function judge({ json: { id, message, code, retry_after } }: Reply): Verdict {
  if (typeof id === "string") return { ok: true, answer: `message ${id}`, receipt: { id } };
  const fault = code === 10015 || code === 50027 ? "credential" : undefined;
  return { ok: false, reason: message, fault, retryAfter: Math.ceil(retry_after * 1000) };
}
