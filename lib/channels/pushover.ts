import { optional, preset, required } from "../base/settings.ts";
import { number, server, text, token } from "../base/values.ts";
import { defineChannel, type Reply, type Verdict } from "./kit/channel.ts";
import { isQuiet } from "./kit/urgency.ts";

/** The milliseconds that Pushover wants before another try. */
const LEAST_WAIT = 5000;

/** https://pushover.net/api */
export const pushover = defineChannel({
  type: "pushover",
  label: "Pushover",
  delay: 15,
  limit: { max: 1024, unit: "characters" },
  settings: {
    app_token: required(token, {
      description: "The application's token",
      find: "Create an application at https://pushover.net/apps/build",
      secret: true,
    }),
    user_key: required(token, {
      description: "Your user key, or a group's",
      find: "The top of https://pushover.net once you are logged in",
      secret: true,
    }),
    // Priority 2 would go on ringing after the person has answered the agent.
    priority: optional(number(-2, 1), {
      description: "-2 shows nothing, -1 is silent, 1 ignores quiet hours",
    }),
    sound: optional(text, { description: "A sound's name, in place of your own default" }),
    device: optional(text, { description: "The devices to reach, with commas between, in place of all" }),
    server: preset(server, "https://api.pushover.net", { description: "The Pushover server" }),
  },
  send: ({ settings: { server, app_token, user_key, priority, sound, device }, words, message }) => ({
    url: `${server}/1/messages.json`,
    json: {
      token: app_token,
      user: user_key,
      title: words.title,
      message: words.short,
      priority: priority ?? 0,
      sound: sound ?? (priority === undefined && isQuiet(message) ? "vibrate" : undefined),
      device,
    },
    judge,
  }),
});

function judge({ status, json }: Reply): Verdict {
  // It accepts a message for a user who has no device, and only mentions that.
  if (/no active devices/i.test(json.info)) return { ok: false, reason: `${json.info}: open Pushover on your phone` };
  if (json.status === 1) return { ok: true, answer: `request ${json.request}` };
  const reason = [json.errors].flat().join("; ");
  if (status === 429) return { ok: false, reason, fault: "quota" };
  const fault = json.token === "invalid" || json.user === "invalid" ? "credential" : undefined;
  return { ok: false, reason, fault, retryAfter: LEAST_WAIT };
}
