import { escapeHtml } from "../message/escape.ts";
import type { Words } from "../message/render.ts";
import { defineChannel, type Reply, type Verdict } from "./kit/channel.ts";
import { formatSetting, plainText, webhookSetting } from "./kit/chat.ts";

/** https://docs.slack.dev/messaging/sending-messages-using-incoming-webhooks */
export const slack = defineChannel({
  type: "slack",
  label: "Slack",
  delay: 300,
  teamChat: true,
  ceiling: 60,
  // The limit of one section.
  limit: { max: 3000, unit: "characters" },
  settings: {
    webhook: webhookSetting("https://api.slack.com/apps: your app, Incoming Webhooks, Add New Webhook"),
    format: formatSetting("markdown"),
  },
  // This disarms <!channel>, <@user> and <url|label>.
  escape: escapeHtml,
  send: ({ settings: { webhook, format }, words }) => ({
    url: webhook,
    json: {
      // Beside blocks, the text is what a phone's notification shows.
      ...format === "text"
        ? { text: plainText(words) }
        : { text: `${words.title}\n${words.short}`, blocks: blocks(words) },
      mrkdwn: false,
      unfurl_links: false,
      unfurl_media: false,
    },
    judge,
  }),
});

function blocks({ title, lead, fields, footer }: Words): object[] {
  const plain = (text: string): object => ({ type: "plain_text", text, emoji: false });
  const facts = fields.map(({ name, value }) => plain(`${name}: ${value}`));
  return [
    { type: "header", text: plain(title) },
    { type: "section", text: plain(lead), ...(facts.length > 0 && { fields: facts }) },
    { type: "context", elements: [plain(footer)] },
  ];
}

// A Workflow Builder address answers in JSON.
function judge({ text, json }: Reply): Verdict {
  if (text.trim() === "ok" || json.ok === true) return { ok: true, answer: "ok" };
  const reason = json.error ?? /^\w+$/.exec(text.trim())?.[0];
  if (/^(action_prohibited|posting_to_general)/.test(reason)) return { ok: false, reason, fault: "restricted" };
  return { ok: false, reason, fault: /^(no_service|no_team|invalid_token)/.test(reason) ? "credential" : undefined };
}
