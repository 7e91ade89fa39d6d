import { LOCALES } from "../../message/locales.ts";
import type { Cause } from "../../model/proofs.ts";
import type { Delivery } from "./channel.ts";

/** The line that an edited message gains. Only a proven answer is called one. */
export function endingOf({ config }: Delivery<unknown>, cause: Cause): string {
  const { answered, ended } = LOCALES[config.locale];
  return `✓ ${cause === "answered" ? answered : ended}`;
}
