// What the team chats have in common.
import { optional, preset, required, type Setting } from "../../base/settings.ts";
import { address, choice, matching } from "../../base/values.ts";
import { LOCALES } from "../../message/locales.ts";
import { longBody, type Words } from "../../message/render.ts";
import type { Cause } from "../../model/proofs.ts";
import type { Delivery, Reply, Verdict } from "./channel.ts";

/** The `webhook` setting. The address is the credential. */
export function webhookSetting(find: string): Setting<string> {
  return required(address, { description: "The webhook's address", find, secret: true });
}

/** The `format` setting: the service's rich format, which is the default, or plain text. */
export function formatSetting<const Rich extends string>(rich: Rich): Setting<Rich | "text"> {
  return preset(choice<Rich | "text">(rich, "text"), rich, { description: "How the message is laid out" });
}

/** For a robot that refuses messages without a keyword. */
export const keyword = optional(matching(/^.{1,50}$/, "one keyword"), {
  description: "The robot's keyword, added to each message",
});

/** The title and the long body as plain text. */
export function plainText(words: Words, last?: string): string {
  return [words.title, longBody(words), last].filter(Boolean).join("\n");
}

export function colourOf({ kind }: Words): "red" | "green" | "orange" | "blue" {
  if (kind === "failed" || kind === "trouble") return "red";
  if (kind === "done") return "green";
  return ["approval", "question", "idle", "digest"].includes(kind) ? "orange" : "blue";
}

/** The code with which a robot says that its service is busy. */
const BUSY = -1;

/** What a robot's error codes mean. */
export interface Codes {
  credential: number[];
  /** Each code that means "too many", with the milliseconds until it is worth trying again. */
  rate: Record<number, number>;
}

/** Judges the reply of a robot that refuses inside HTTP 200. */
export function judgeCode({ json }: Reply, { credential, rate }: Codes): Verdict {
  const code = json.errcode ?? json.code ?? json.StatusCode;
  const words = json.errmsg ?? json.msg ?? json.StatusMessage;
  if (code === 0) return { ok: true, answer: words };
  if (typeof code !== "number") return { ok: false };
  const reason = `${words} (${code})`;
  // Feishu gives the code of a bad request to this too, so only the words tell.
  if (code in rate || /too many request/i.test(words)) {
    return { ok: false, reason, fault: "rate", retryAfter: rate[code] };
  }
  return { ok: false, reason, fault: code === BUSY ? "service" : credential.includes(code) ? "credential" : undefined };
}

/** The line that an edited message gains. Only a proven answer is called one. */
export function endingOf({ config }: Delivery<unknown>, cause: Cause): string {
  const { answered, ended } = LOCALES[config.locale];
  return `✓ ${cause === "answered" ? answered : ended}`;
}
