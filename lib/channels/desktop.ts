import { desktopSystem } from "../platform/host.ts";
import { type Banner, settings } from "./desktop/banner.ts";
import { defineChannel } from "./kit/channel.ts";

const SYSTEMS = {
  macos: () => import("./desktop/macos.ts"),
  windows: () => import("./desktop/windows.ts"),
  unix: () => import("./desktop/freedesktop.ts"),
};
const systemOf = ({ message }: Banner) => SYSTEMS[desktopSystem(message.place)]();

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
    return (await systemOf(banner)).show({ ...banner, silent });
  },
  withdraw: async (banner, receipt) => (await systemOf(banner)).hide(banner, receipt),
});
