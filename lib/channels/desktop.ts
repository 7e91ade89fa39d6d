import type { Receipt } from "../model/outcome.ts";
import { onHost } from "../platform/host.ts";
import { defineChannel, type Delivery, type Request, type Values } from "./kit/channel.ts";
import { optional, text } from "./kit/settings.ts";

const settings = {
  sound: optional(text, { description: "A sound's name, in place of each kind's own, or none for silence" }),
};

/** What each platform's banner is built from. */
export type Banner = Delivery<Values<typeof settings>>;

interface Platform {
  show(banner: Banner): Request | Promise<Request>;
  hide(banner: Banner, receipt: Receipt): Request;
}

const platform = ({ message }: Banner): Promise<Platform> =>
  onHost<Promise<Platform>>(message.place, {
    macos: () => import("./desktop/macos.ts"),
    windows: () => import("./desktop/windows.ts"),
    unix: () => import("./desktop/freedesktop.ts"),
  });

/** A banner on this machine. */
export const desktop = defineChannel({
  type: "desktop",
  aliases: ["macos"],
  label: "Desktop",
  delay: 3,
  local: true,
  limit: { max: 1500, unit: "characters" },
  timeout: 10,
  settings,
  async send(banner) {
    const silent = banner.silent || /^(none|off|false)$/i.test(banner.settings.sound ?? "");
    return (await platform(banner)).show({ ...banner, silent });
  },
  withdraw: async (banner, receipt) => (await platform(banner)).hide(banner, receipt),
});
