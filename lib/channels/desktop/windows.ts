import type { Receipt } from "../../model/outcome.ts";
import { nativeCall } from "../../platform/host.ts";
import type { Request } from "../kit/channel.ts";
import type { Banner } from "./banner.ts";

/** Shows a toast. */
export function show({ words: { title, short: body }, message: { id: tag }, silent }: Banner): Request {
  return nativeCall({ call: "show", title, body, tag, silent }, () => ({ tag }));
}

/** Removes it. */
export function hide(_banner: Banner, { tag }: Receipt): Request {
  return nativeCall({ call: "hide", tag });
}
