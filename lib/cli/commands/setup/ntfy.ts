import { log } from "@clack/prompts";
import { renderUnicodeCompact } from "uqr";
import { processEnv } from "../../../base/env.ts";
import type { ChannelConfig } from "../../../model/config.ts";

/** No 0, 1, l or o, because the topic may be typed on a phone. */
const ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789";

/** A topic of 80 random bits. On an open server, its name is all that keeps others from reading it. */
export function randomTopic(): string {
  return `beckon-${[...crypto.getRandomValues(new Uint8Array(16))].map((byte) => ALPHABET[byte % 32]).join("")}`;
}

/** Shows a topic's address, as a QR code and as text. */
export function showSubscription({ settings }: ChannelConfig): void {
  const url = new URL(`${settings.server}/${settings.topic}`);
  url.username = url.password = "";
  // The blocks are the light modules, so they are painted white on black for terminals with a light theme.
  const paint = (line: string): string => processEnv("NO_COLOR") ? line : `\x1b[97;40m${line}\x1b[0m`;
  const code = renderUnicodeCompact(url.href, { border: 2 }).split("\n").map(paint);
  log.message([...code, "Scan this, or in the ntfy app tap + and subscribe to:", url.href]);
}
