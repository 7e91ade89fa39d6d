import { optional } from "../base/settings.ts";
import { text } from "../base/values.ts";
import { breakMarkdown } from "../message/escape.ts";
import { longBody } from "../message/render.ts";
import { sign } from "./credentials.ts";
import { defineChannel } from "./kit/channel.ts";
import { type Codes, formatSetting, judgeCode, keyword, plainText, webhookSetting } from "./kit/chat.ts";

// Going over the limit mutes the robot for ten minutes.
const CODES: Codes = { credential: [300005, 310000, 400101], rate: { 410100: 600_000, 130101: 600_000 } };

/** https://open.dingtalk.com/document/robots/custom-robot-access */
export const dingtalk = defineChannel({
  type: "dingtalk",
  label: "DingTalk",
  delay: 300,
  teamChat: true,
  ceiling: 20,
  // 20000 bytes for the whole request.
  limit: { max: 18_000, unit: "bytes" },
  settings: {
    webhook: webhookSetting("The group's settings: Bots, Add Robot, Custom"),
    format: formatSetting("markdown"),
    secret: optional(text, {
      description: "The robot's signing secret, with its SEC",
      find: "Its security settings",
      secret: true,
    }),
    keyword,
  },
  // Its Markdown breaks a line only at a blank one.
  escape: (text, { format }) => format === "text" ? text : breakMarkdown(text).replaceAll("\n", "\n\n"),
  async send({ settings: { webhook, format, secret, keyword }, words }) {
    const url = new URL(webhook);
    if (secret) {
      const timestamp = String(Date.now());
      url.searchParams.set("timestamp", timestamp);
      url.searchParams.set("sign", await dingtalkSignature(secret, timestamp));
    }
    const markdown = [`### ${words.title}`, longBody(words, (name) => `- **${name}**`), keyword];
    const content = format === "text"
      ? { content: plainText(words, keyword) }
      : { title: words.title, text: markdown.filter(Boolean).join("\n\n") };
    return { url, json: { msgtype: format, [format]: content }, judge: (reply) => judgeCode(reply, CODES) };
  },
});

/** The secret is the key, and also ends the message. */
export function dingtalkSignature(secret: string, milliseconds: string): Promise<string> {
  return sign(secret, `${milliseconds}\n${secret}`);
}
