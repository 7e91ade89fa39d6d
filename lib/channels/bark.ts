import { optional, preset, required } from "../base/settings.ts";
import { address, asWord, choice, server, text, token } from "../base/values.ts";
import { defineChannel, type Reply, type Verdict } from "./kit/channel.ts";
import { isQuiet } from "./kit/urgency.ts";

/** https://bark.day.app/#/en-us/tutorial */
export const bark = defineChannel({
  type: "bark",
  label: "Bark",
  delay: 15,
  // Apple takes 4096 bytes for all fields together.
  limit: { max: 3000, unit: "bytes" },
  settings: {
    key: required({
      ...token,
      read: (value) => asWord(value).includes("/") ? undefined : token.read(value),
      expects: "the key alone: in https://api.day.app/KEY/Body, it is KEY",
    }, {
      description: "The device's key",
      find: "The Bark app's first screen shows https://api.day.app/KEY/...",
      secret: true,
    }),
    server: preset(server, "https://api.day.app", { description: "The Bark server" }),
    sound: optional({ ...text, read: (value) => text.read(value)?.replace(/^none$/, "silence") }, {
      description: "One of the app's sounds, such as bell, or none",
    }),
    level: optional(choice("passive", "active", "timeSensitive", "critical"), {
      description: "How far it breaks through a Focus",
    }),
    group: preset(text, "Beckon", { description: "The group that the notifications stack in" }),
    icon: optional(address, { description: "The address of an icon" }),
  },
  send: ({ settings: { server, key, sound, level, group, icon }, words, message }) => ({
    url: `${server}/push`,
    json: {
      device_key: key,
      title: words.title,
      body: words.short,
      id: message.id,
      sound,
      level: level ?? (isQuiet(message) ? "active" : "timeSensitive"),
      group,
      icon,
    },
    judge: (reply) => judge(reply, message.id),
  }),
  withdraw: ({ settings: { server, key } }, { id }) => ({
    url: `${server}/push`,
    json: { device_key: key, id, delete: "1" },
    judge: (reply) => judge(reply, id),
  }),
});

function judge({ status, json }: Reply, id: string): Verdict {
  if (json.code === 200) return { ok: true, answer: json.message, receipt: { id } };
  // 418 is how a server with a login refuses.
  const credential = status === 418 || /device (key|token)|BadDeviceToken|Unregistered/i.test(json.message ?? "");
  // Apple's lasting refusals come as a 500 too.
  const isLasting = /push failed: .*(Bad[A-Z]|PayloadTooLarge|DeviceTokenNotForTopic)/.test(json.message ?? "");
  return { ok: false, reason: json.message, fault: credential ? "credential" : isLasting ? "refused" : undefined };
}
