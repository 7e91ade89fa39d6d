import { optional, preset, required, type Values } from "../base/settings.ts";
import { flag, number, server, text, token } from "../base/values.ts";
import { BREAK } from "../message/escape.ts";
import type { Fault } from "../model/outcome.ts";
import { defineChannel, type Delivery, type HttpRequest, type Reply, type Verdict } from "./kit/channel.ts";
import { endingOf } from "./kit/chat.ts";
import { isQuiet } from "./kit/urgency.ts";

/** A forum's General topic shows this id in its link, but is reached by giving none. */
const GENERAL_TOPIC = 1;
/** What Telegram would make a command of: "/tmp" and "./run", though not "/tmp/build". */
const COMMAND = /(?<![\w/<>])\/\w+(?![\w/<>])/g;

const settings = {
  // The API's addresses put "bot" before the token, and it is often copied along.
  bot_token: required({ ...token, read: (value) => token.read(value)?.replace(/^bot(?=\d+:)/, "") }, {
    description: "The bot's token",
    find: "Send /newbot to @BotFather in Telegram",
    secret: true,
  }),
  chat_id: required({ ...text, read: (value) => text.read(value)?.replace(/^(-?\d+)\.0+$/, "$1") }, {
    description: "The chat to write to. A group's id is negative",
    find: "Write to your bot, then read chat.id at https://api.telegram.org/bot<TOKEN>/getUpdates",
  }),
  thread_id: optional(number(1, Number.MAX_SAFE_INTEGER), { description: "A topic of a forum group" }),
  silent: optional(flag, { description: "Whether its messages make no sound" }),
  server: preset(server, "https://api.telegram.org", { description: "The Bot API server" }),
};

/** https://core.telegram.org/bots/api#sendmessage */
export const telegram = defineChannel({
  type: "telegram",
  label: "Telegram",
  delay: 5,
  ceiling: 20,
  namesHost: true,
  limit: { max: 4096, unit: "characters" },
  settings,
  // Even with no parse_mode, @name pings a member.
  escape: (text) => text.replace(/(?<!\w)@(?=\w)/g, `@${BREAK}`),
  send(delivery) {
    const { settings: { thread_id, silent }, message } = delivery;
    return call(delivery, "sendMessage", {
      message_thread_id: thread_id === GENERAL_TOPIC ? undefined : thread_id,
      disable_notification: silent ?? isQuiet(message),
    });
  },
  withdraw: (delivery, { id }, cause) =>
    call(delivery, "editMessageText", { message_id: Number(id) }, endingOf(delivery, cause)),
});

function call(delivery: Delivery<Values<typeof settings>>, method: string, more: object, ending = ""): HttpRequest {
  const { settings: { server, bot_token, chat_id }, words: { title, short } } = delivery;
  // As code, a path is no command and can still be copied whole.
  const paths = [...short.matchAll(COMMAND)].map(({ index, 0: path }) => ({
    type: "code",
    offset: title.length + 1 + index,
    length: path.length,
  }));
  return {
    url: `${server}/bot${bot_token}/${method}`,
    json: {
      chat_id,
      text: [title, short, ending].filter(Boolean).join("\n"),
      entities: [{ type: ending ? "strikethrough" : "bold", offset: 0, length: title.length }, ...paths],
      link_preview_options: { is_disabled: true },
      ...more,
    },
    judge,
  };
}

function judge({ json: { ok, result, description, error_code, parameters } }: Reply): Verdict {
  if (ok === true && result?.message_id) {
    return { ok: true, answer: `message ${result.message_id}`, receipt: { id: String(result.message_id) } };
  }
  const moved = parameters?.migrate_to_chat_id ? `; set chat_id to ${parameters.migrate_to_chat_id}` : "";
  // A token of the wrong form gives 404. A 403 means that the bot was blocked.
  const fault = ({ 401: "credential", 404: "credential", 403: "refused" } as Record<number, Fault>)[error_code];
  return { ok: false, reason: description && description + moved, fault, retryAfter: parameters?.retry_after * 1000 };
}
