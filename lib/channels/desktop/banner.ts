import { optional, type Values } from "../../base/settings.ts";
import { text } from "../../base/values.ts";
import type { Delivery } from "../kit/channel.ts";

export const settings = {
  sound: optional(text, { description: "A sound's name, in place of each kind's own, or none for silence" }),
};

/** What each system's banner is built from. */
export type Banner = Delivery<Values<typeof settings>>;
