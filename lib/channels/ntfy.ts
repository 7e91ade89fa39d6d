import { optional, preset, required, type Values } from "../base/settings.ts";
import { matching, number, server, text, token } from "../base/values.ts";
import { basicAuth } from "./credentials.ts";
import { defineChannel, type Reply, type Verdict } from "./kit/channel.ts";
import { isQuiet } from "./kit/urgency.ts";

const DAILY_QUOTA = 42908;

const settings = {
  topic: required(matching(/^[-\w]{1,64}$/, "1 to 64 letters, digits, - or _: the topic's name, not its address"), {
    description: "The topic. On an open server, whoever knows it can read it",
    find: "Choose a long random name, and subscribe to it in the ntfy app",
    secret: true,
  }),
  server: preset(server, "https://ntfy.sh", { description: "The ntfy server" }),
  token: optional(token, {
    description: "An access token, for a server that wants one",
    find: "The web app: Account, Access tokens",
    secret: true,
  }),
  username: optional(text, { description: "A user's name, in place of a token" }),
  password: optional(text, { description: "That user's password", secret: true }),
  priority: optional(number(1, 5), {
    description: "From 1 to 5. 1 and 2 are silent, 4 and 5 pop over",
  }),
};

/** https://docs.ntfy.sh/publish/ */
export const ntfy = defineChannel({
  type: "ntfy",
  label: "ntfy",
  delay: 15,
  // The documented 4096 is one too many.
  limit: { max: 4095, unit: "bytes" },
  settings,
  send: ({ settings, words, message }) => ({
    // Posted to the topic's own address, the JSON would become the text.
    url: `${settings.server}/`,
    headers: authorization(settings),
    json: {
      topic: settings.topic,
      title: words.title,
      message: words.short,
      priority: settings.priority ?? (isQuiet(message) ? 3 : 4),
      sequence_id: message.id,
    },
    judge: (reply) => judge(reply, "message"),
  }),
  withdraw: ({ settings }, { id }) => ({
    url: `${settings.server}/${settings.topic}/${id}/clear`,
    method: "PUT",
    headers: authorization(settings),
    judge: (reply) => judge(reply, "message_clear"),
  }),
});

function authorization({ token, username, password }: Values<typeof settings>): Record<string, string> {
  if (token) return { authorization: `Bearer ${token}` };
  return password ? { authorization: basicAuth(username ?? "", password) } : {};
}

function judge({ json }: Reply, event: string): Verdict {
  if (json.code === DAILY_QUOTA) return { ok: false, reason: json.error, fault: "quota" };
  if (json.event !== event) return { ok: false, reason: json.error };
  // A server before 2.16 leaves the sequence id out, and cannot clear.
  return { ok: true, answer: `published as ${json.id}`, receipt: json.sequence_id && { id: String(json.sequence_id) } };
}
