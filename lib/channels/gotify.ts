import { optional, required } from "../base/settings.ts";
import { number, server, token } from "../base/values.ts";
import { defineChannel } from "./kit/channel.ts";
import { isQuiet } from "./kit/urgency.ts";

/** https://gotify.net/docs/pushmsg */
export const gotify = defineChannel({
  type: "gotify",
  label: "Gotify",
  delay: 15,
  // Gotify has no limit. A phone's screen has.
  limit: { max: 4096, unit: "characters" },
  settings: {
    server: required(server, { description: "Your Gotify server", find: "The address of its web page" }),
    app_token: required(token, {
      description: "The application's token",
      find: "Gotify's web page: Apps, Create application",
      secret: true,
    }),
    priority: optional(number(0, 10), { description: "On Android, 4 and above sound, and 8 and above vibrate" }),
  },
  send: ({ settings: { server, app_token, priority }, words, message }) => ({
    url: `${server}/message`,
    headers: { "x-gotify-key": app_token },
    json: { title: words.title, message: words.short, priority: priority ?? (isQuiet(message) ? 3 : 5) },
    judge: ({ json }) =>
      typeof json.id === "number"
        ? { ok: true, answer: `message ${json.id}` }
        : { ok: false, reason: json.errorDescription ?? json.error },
  }),
});
