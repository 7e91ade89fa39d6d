import { optional } from "../base/settings.ts";
import { text } from "../base/values.ts";
import { breakTags } from "../message/escape.ts";
import type { Words } from "../message/render.ts";
import { sign } from "./credentials.ts";
import { defineChannel } from "./kit/channel.ts";
import { colourOf, formatSetting, judgeCode, keyword, plainText, webhookSetting } from "./kit/chat.ts";

/** https://open.feishu.cn/document/client-docs/bot-v3/add-custom-bot */
export const feishu = defineChannel({
  type: "feishu",
  aliases: ["lark"],
  label: "Feishu",
  delay: 300,
  teamChat: true,
  ceiling: 100,
  // 20 KB for the whole request.
  limit: { max: 18_000, unit: "bytes" },
  settings: {
    webhook: webhookSetting("The group's settings: Bots, Add Bot, Custom Bot"),
    format: formatSetting("card"),
    secret: optional(text, { description: "The bot's signing secret", find: "Its security settings", secret: true }),
    keyword,
  },
  // <at> mentions people in the text format. The card holds nothing but plain_text.
  escape: (text, { format }) => format === "text" ? breakTags(text) : text,
  async send({ settings: { webhook, format, secret, keyword }, words }) {
    const timestamp = String(Math.floor(Date.now() / 1000));
    const content = format === "text"
      ? { msg_type: "text", content: { text: plainText(words, keyword) } }
      : { msg_type: "interactive", card: card(words, keyword) };
    return {
      url: webhook,
      json: { ...content, ...(secret && { timestamp, sign: await feishuSignature(secret, timestamp) }) },
      judge: (reply) => judgeCode(reply, { credential: [19001, 19021, 19022, 19024], rate: { 11232: 10_000 } }),
    };
  },
});

/** The time and the secret are the key, and the message is empty. */
export function feishuSignature(secret: string, seconds: string): Promise<string> {
  return sign(`${seconds}\n${secret}`, "");
}

function card(words: Words, keyword?: string): object {
  const plain = (content: string): object => ({ tag: "plain_text", content });
  const fields = words.fields.map(({ name, value }) => ({ is_short: true, text: plain(`${name}: ${value}`) }));
  // The keyword is looked for in the title and the text only.
  return {
    header: { template: colourOf(words), title: plain(keyword ? `${words.title} ${keyword}` : words.title) },
    elements: [
      { tag: "div", text: plain(words.lead) },
      ...fields.length ? [{ tag: "div", fields }] : [],
      { tag: "hr" },
      { tag: "note", elements: [plain(words.footer)] },
    ],
  };
}
