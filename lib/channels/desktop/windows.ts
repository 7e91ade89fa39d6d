import type { Receipt } from "../../message/message.ts";
import type { Request } from "../channel.ts";
import type { Banner } from "../desktop.ts";
import { nativeCall } from "../host.ts";

/** Shows a toast. */
export function show({ words, message, silent }: Banner): Request {
  const tag = message.id;
  return nativeCall({ call: "show", title: words.title, body: words.short, tag, silent }, () => ({ tag }));
}

/** Removes it. */
export function hide(_banner: Banner, { tag }: Receipt): Request {
  return nativeCall({ call: "hide", tag });
}
