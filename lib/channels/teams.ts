import { BREAK, breakTags } from "../message/escape.ts";
import type { Words } from "../message/render.ts";
import { defineChannel, type Reply, type Verdict } from "./kit/channel.ts";
import { colourOf, formatSetting, plainText, webhookSetting } from "./kit/chat.ts";

const COLOURS = { red: "attention", green: "good", orange: "warning", blue: "accent" };
const MAX_LINES = 30;

/** https://learn.microsoft.com/connectors/teams/#microsoft-teams-webhook */
export const teams = defineChannel({
  type: "teams",
  label: "Microsoft Teams",
  delay: 300,
  teamChat: true,
  // 28 KB for the whole card, which Teams counts in UTF-16.
  limit: { max: 10_000, unit: "bytes" },
  settings: {
    webhook: webhookSetting('The channel\'s menu: Workflows, "Send webhook alerts to a channel"'),
    format: formatSetting("card"),
  },
  // A TextRun takes no Markdown, but does expand {{DATE(…)}}.
  escape: (text) => breakTags(text).replace(/\{(?=\{)/g, `{${BREAK}`),
  // A workflow takes nothing but cards, so plain text is a card with no styling.
  send: ({ settings: { webhook, format }, words }) => ({
    url: webhook,
    json: {
      type: "message",
      attachments: [{
        contentType: "application/vnd.microsoft.card.adaptive",
        contentUrl: null,
        content: {
          type: "AdaptiveCard",
          version: "1.2",
          body: format === "text" ? lines(plainText(words)) : card(words),
        },
      }],
    },
    judge,
  }),
});

function card(words: Words): object[] {
  return [
    ...lines(words.title, { weight: "bolder", size: "medium", color: COLOURS[colourOf(words)] }),
    ...lines(words.lead),
    ...words.fields.flatMap(({ name, value }) => lines(`${name}: ${value}`, { size: "small" })),
    ...lines(words.footer, { size: "small", isSubtle: true }),
  ];
}

// A line break inside a run is not shown, so each line is a block.
function lines(text: string, style: object = {}): object[] {
  const all = text.split("\n");
  return [...all.slice(0, MAX_LINES), all.slice(MAX_LINES).join(" ")].filter(Boolean)
    .map((text) => ({ type: "RichTextBlock", inlines: [{ type: "TextRun", text, ...style }] }));
}

function judge({ status, text, json, isWhole }: Reply): Verdict {
  // A workflow answers before it runs, and with nothing.
  if (status === 202 || (isWhole && !text.trim())) return { ok: true, answer: "queued by the workflow" };
  // A connector answers "1", and reports Teams' own status inside HTTP 200.
  if (text.trim() === "1") return { ok: true, answer: "accepted by the connector" };
  const inner = /HTTP error (429|50[0-3])/.exec(text)?.[1];
  if (inner) return { ok: false, reason: text, fault: inner === "429" ? "rate" : "service" };
  return { ok: false, reason: json.error?.message };
}
