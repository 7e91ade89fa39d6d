// How a phone comes to listen to an ntfy topic: https://docs.ntfy.sh/subscribe/phone/
import { log } from "@clack/prompts";
import { renderUnicodeCompact } from "uqr";
import { processEnv } from "../../../base/env.ts";
import { say } from "./prompts.ts";

export type Phone = "android" | "iphone";

/** No 0, 1, l or o, because the topic may be typed on a phone. */
const ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789";

/** A topic of 80 random bits. On an open server, its name is all that keeps others from reading it. */
export function randomTopic(): string {
  return `beckon-${[...crypto.getRandomValues(new Uint8Array(16))].map((byte) => ALPHABET[byte % 32]).join("")}`;
}

/** The link that subscribes in the Android app. A web address would open the browser instead. */
export function appLink(server: string, topic: string): string | undefined {
  const { protocol, host, pathname } = new URL(server);
  // The link has no room for a server that lives under a path.
  if (pathname !== "/") return undefined;
  return `ntfy://${host}/${topic}${protocol === "http:" ? "?secure=false" : ""}`;
}

/** Says how to subscribe, and returns whether it showed a QR code. */
export function showSubscription(phone: Phone, server: string, topic: string, isOwnServer: boolean): boolean {
  const address = new URL(server);
  address.username = address.password = "";
  const link = phone === "android" ? appLink(server, topic) : undefined;
  const steps = [
    `Install the ntfy app from ${phone === "iphone" ? "the App Store" : "Google Play or F-Droid"}.`,
    `${link ? "Scan the code below. Or in" : "In"} the app, tap + and enter:`,
    `  Topic   ${topic}`,
    ...isOwnServer ? [`  Server  ${address.href.replace(/\/$/, "")}, under "Use another server"`] : [],
  ];
  log.step(steps.join("\n"));
  if (phone === "iphone" && isOwnServer) {
    say(log.info, "An iPhone hears from your own server at once only if the server has upstream-base-url set.");
  }
  if (!link) return false;
  // The blocks are the light modules, so they are painted white on black for terminals with a light theme.
  const paint = (line: string): string => processEnv("NO_COLOR") ? line : `\x1b[97;40m${line}\x1b[0m`;
  log.message(renderUnicodeCompact(link, { border: 2 }).split("\n").map(paint));
  return true;
}
