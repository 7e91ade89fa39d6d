import { isNotice, isRequest } from "../../model/kinds.ts";
import { optional, type Values } from "../../base/settings.ts";
import { text } from "../../base/values.ts";
import type { Delivery } from "../kit/channel.ts";

export const settings = {
  sound: optional(text, { description: "A sound's name, in place of each kind's own, or none for silence" }),
};

/** What each system's banner is built from. */
export type Banner = Delivery<Values<typeof settings>>;

/** The id of the alert that a click leads to. For a digest it is the first request, or else the first. */
export function clickedAlertOf({ message }: Banner): string | undefined {
  if (message.type === "digest") return (message.items.find(({ kind }) => isRequest(kind)) ?? message.items[0])?.id;
  return message.type === "alert" && !isNotice(message.item.kind) ? message.item.id : undefined;
}
