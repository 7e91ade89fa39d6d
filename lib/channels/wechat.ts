import { breakMarkdown, breakTags } from "../message/escape.ts";
import { longBody } from "../message/render.ts";
import { defineChannel } from "./kit/channel.ts";
import { formatSetting, judgeCode, plainText, webhookSetting } from "./kit/chat.ts";

/** https://developer.work.weixin.qq.com/document/path/91770 */
export const wechat = defineChannel({
  type: "wechat",
  aliases: ["wecom"],
  label: "WeCom",
  delay: 300,
  teamChat: true,
  ceiling: 20,
  // The limit of the text format. Markdown has twice as much.
  limit: { max: 2048, unit: "bytes" },
  settings: {
    webhook: webhookSetting("The group's menu: Group Robot, Add, Create"),
    format: formatSetting("markdown"),
  },
  // <@userid> mentions people in both formats.
  escape: (text, { format }) => format === "text" ? breakTags(text) : breakMarkdown(text),
  send: ({ settings: { webhook, format }, words }) => ({
    url: webhook,
    json: {
      msgtype: format,
      [format]: { content: format === "text" ? plainText(words) : `**${words.title}**\n${longBody(words, quoted)}` },
    },
    judge: (reply) => judgeCode(reply, { credential: [93000], rate: { 45009: 60_000 } }),
  }),
});

function quoted(name: string): string {
  return `> ${name}`;
}
