import { bark } from "./bark.ts";
import { command } from "./command.ts";
import { desktop } from "./desktop.ts";
import { dingtalk } from "./dingtalk.ts";
import { discord } from "./discord.ts";
import { feishu } from "./feishu.ts";
import { gotify } from "./gotify.ts";
import type { Channel } from "./kit/channel.ts";
import { ntfy } from "./ntfy.ts";
import { pushover } from "./pushover.ts";
import { slack } from "./slack.ts";
import { speech } from "./speech.ts";
import { teams } from "./teams.ts";
import { telegram } from "./telegram.ts";
import { terminal } from "./terminal.ts";
import { webhook } from "./webhook.ts";
import { wechat } from "./wechat.ts";

/** Every type of channel, from the nearest to the farthest. */
export const CHANNELS: Channel[] = [
  desktop,
  speech,
  terminal,
  telegram,
  bark,
  pushover,
  ntfy,
  gotify,
  wechat,
  feishu,
  dingtalk,
  slack,
  discord,
  teams,
  webhook,
  command,
];

/** The channel with this type or alias. */
export function findChannel(type: string): Channel | undefined {
  return CHANNELS.find((channel) => channel.type === type || channel.aliases?.includes(type));
}
