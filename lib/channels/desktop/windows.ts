import type { Receipt } from "../../model/outcome.ts";
import { nativeCall } from "../../platform/host.ts";
import type { Request } from "../kit/channel.ts";
import { urgencyOf } from "../kit/urgency.ts";
import type { Banner } from "./banner.ts";

/** Shows a toast. */
export function show(banner: Banner): Request {
  const { words: { title, short: body }, message: { id: tag }, settings } = banner;
  const urgency = urgencyOf(banner.message);
  // Windows has no softer sound than its usual one.
  const silent = banner.silent || (urgency === "quiet" && settings.sound === undefined);
  const request = nativeCall({ call: "show", title, body, tag, silent, stays: urgency === "request" }, () => ({ tag }));
  const unconfirmed = "Windows does not say whether it showed it";
  return { ...request, programs: request.programs.map((program) => ({ ...program, unconfirmed })) };
}

/** Removes it. */
export function hide(_banner: Banner, { tag }: Receipt): Request {
  return nativeCall({ call: "hide", tag });
}
