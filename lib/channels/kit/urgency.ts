import { isRequest } from "../../model/kinds.ts";
import type { Message } from "../../model/message.ts";

/** A request holds its agent up. An error is as loud. The rest, such as `done`, is quiet. */
export function urgencyOf(message: Message): "request" | "error" | "quiet" {
  if (message.type === "test" || message.type === "trouble") return "error";
  const kinds = (message.type === "alert" ? [message.item] : message.items).map(({ kind }) => kind);
  return kinds.some(isRequest) ? "request" : kinds.includes("failed") ? "error" : "quiet";
}

export function isQuiet(message: Message): boolean {
  return urgencyOf(message) === "quiet";
}
