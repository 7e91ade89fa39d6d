import type { Receipt } from "../../model/outcome.ts";
import { nativeCall } from "../../platform/host.ts";
import type { Banner } from "../desktop.ts";
import type { Request } from "../kit/channel.ts";

/** Shows a toast. */
export function show({ words, message, silent }: Banner): Request {
  const tag = message.id;
  return nativeCall({ call: "show", title: words.title, body: words.short, tag, silent }, () => ({ tag }));
}

/** Removes it. */
export function hide(_banner: Banner, { tag }: Receipt): Request {
  return nativeCall({ call: "hide", tag });
}
