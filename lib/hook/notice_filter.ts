import type { Locations } from "../base/locations.ts";
import { isNotice } from "../model/kinds.ts";
import type { Event } from "../model/notices.ts";
import { knownNotices } from "../store/notices.ts";

/** Returns a test that drops the notices that are known to be off, so that they start no worker. */
export function noticeFilter({ state, config }: Locations): (event: Event) => boolean {
  return ({ kind, tool = "" }) => {
    const notices = isNotice(kind) && knownNotices(state, config);
    return !notices || (notices[kind] ?? []).some((pattern) => RegExp(pattern).test(tool));
  };
}
