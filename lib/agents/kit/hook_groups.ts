// The shape that Codex and Claude Code share: {"hooks": {"<Event>": [{"matcher"?, "hooks": [<handler>]}]}}.
import { isDeepStrictEqual } from "node:util";
import { append, prune, remove, replace, valueAt } from "../../base/jsonc.ts";
import type { HookEntry } from "./hooks.ts";

/** One program to run, in the agent's own terms. */
export type Handler = Record<string, unknown>;

/** The handlers that one matcher selects. */
export interface Group {
  matcher?: string;
  hooks: Handler[];
}

/** A handler and where it stands. */
export interface Found {
  event: string;
  group: number;
  index: number;
  matcher?: string;
  handler: Handler;
}

/** The groups of each event that make an agent run `command` for these entries. */
export function groupsOf(entries: HookEntry[], command: Handler): Record<string, Group[]> {
  const groups: Record<string, Group[]> = {};
  for (const { event, matcher, ...timing } of entries) {
    (groups[event] ??= []).push({ ...(matcher && { matcher }), hooks: [{ type: "command", ...command, ...timing }] });
  }
  return groups;
}

/** Every handler in a file. What has another shape is passed over: it is the agent's to complain about. */
export function handlersIn(text: string): Found[] {
  const list = <T>(value: T[] | undefined): T[] => Array.isArray(value) ? value : [];
  return Object.entries(valueAt<Record<string, Group[]>>(text, ["hooks"], "object") ?? {}).flatMap(([event, groups]) =>
    list(groups).flatMap((each, group) =>
      list(each?.hooks).map((handler, index) => ({
        event,
        group,
        index,
        matcher: each.matcher,
        handler: handler ?? {},
      }))
    )
  );
}

/**
 * Makes our handlers exactly those of `wanted`. Codex trusts a hook by its position, so one of ours is updated where
 * it stands and a new one goes last.
 */
export function syncHooks(
  text: string,
  wanted: Record<string, Group[]>,
  isOurs: (handler: Handler) => boolean,
): string {
  const spare = handlersIn(text).filter(({ handler }) => isOurs(handler));
  for (const [event, groups] of Object.entries(wanted)) {
    for (const group of groups) {
      const at = spare.findIndex((found) => found.event === event && found.matcher === group.matcher);
      const [found] = at < 0 ? [] : spare.splice(at, 1);
      if (!found) text = append(text, ["hooks", event], group);
      else if (!isDeepStrictEqual(found.handler, group.hooks[0])) {
        text = replace(text, ["hooks", event, found.group, "hooks", found.index], group.hooks[0]);
      }
    }
  }
  for (const { event, group, index } of spare.reverse()) {
    const path = ["hooks", event, group];
    const alone = valueAt<Group>(text, path, "object")!.hooks.length === 1;
    text = alone ? prune(text, path) : remove(text, [...path, "hooks", index]);
  }
  return text;
}
