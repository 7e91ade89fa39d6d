import type { Kind } from "./kinds.ts";

/** One kind's settings on one channel, after the channel's overrides. */
export interface EventConfig {
  enabled: boolean;
  /** A template that replaces the summary. */
  message?: string;
  /** Which tools a tool notice covers. */
  match?: RegExp;
}

/** One enabled, valid channel, with every default filled in. */
export interface ChannelConfig {
  /** Its key in the file. */
  name: string;
  /** Its type in the registry, never an alias. */
  type: string;
  /** Seconds. */
  delay: number;
  events: Record<Kind, EventConfig>;
  /** Messages a minute: never above `ceiling`, and Infinity where there is no limit. */
  burst: number;
  /** The service's own limit of messages a minute, or Infinity. */
  ceiling: number;
  retry: boolean;
  withdraw: boolean;
  when: "always" | "away";
  /** The type's own settings, as its schema returned them. */
  settings: Record<string, unknown>;
}

/** Something wrong in the configuration. The text holds no credential. */
export interface Problem {
  /** `file`: nothing could be used. `channel`: that channel is disabled. `setting`: that one setting is ignored. */
  scope: "file" | "channel" | "setting";
  /** What is wrong and what to do. */
  text: string;
}

/** The configuration as the rest of Beckon uses it. */
export interface Config {
  /** The file that was read, if there is one. */
  path?: string;
  channels: ChannelConfig[];
  agents: Partial<Record<string, { enabled: boolean; sound: boolean; icon: boolean }>>;
  completion: "turn" | "task";
  /** Seconds. */
  minTurn: number;
  /** Seconds. */
  rateLimit: number;
  /** Seconds. */
  awayAfter: number;
  /** Minutes after local midnight. `to` may be less than `from`. */
  quietHours?: { from: number; to: number };
  locale: "en" | "ko" | "zh";
  privacy: "normal" | "minimal";
  workspace?: string;
  proxy?: string;
  problems: Problem[];
}
