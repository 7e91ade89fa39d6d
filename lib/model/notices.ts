// The one answer to "is this event on".
import type { ChannelConfig, Config } from "./config.ts";
import { type Kind, NOTICE_KINDS } from "./kinds.ts";

/** The notices that some channel takes, each with the patterns of the tools that it covers. */
export type Notices = Partial<Record<Kind, string[]>>;

/** What a channel's `events` choose by. */
export type Event = { kind: Kind; tool?: string };

export function takesEvent(channel: ChannelConfig, { kind, tool = "" }: Event): boolean {
  return channel.events[kind].enabled && RegExp(toolPattern(channel, kind)).test(tool);
}

export function noticesOf({ channels }: Config): Notices {
  const patterns = (kind: Kind) => channels.filter((it) => it.events[kind].enabled).map((it) => toolPattern(it, kind));
  return Object.fromEntries(NOTICE_KINDS.filter((kind) => patterns(kind).length).map((kind) => [kind, patterns(kind)]));
}

function toolPattern({ events }: ChannelConfig, kind: Kind): string {
  return kind.startsWith("tool_") ? events[kind].match!.source : "";
}
