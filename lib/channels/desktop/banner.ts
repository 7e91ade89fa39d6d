import type { Delivery, Values } from "../kit/channel.ts";
import { optional, text } from "../../base/settings.ts";

export const settings = {
  sound: optional(text, { description: "A sound's name, in place of each kind's own, or none for silence" }),
};

/** What each system's banner is built from. */
export type Banner = Delivery<Values<typeof settings>>;
