// Edits a JSON file of hooks: {"hooks": {"<Event>": [...]}}.
import { isDeepStrictEqual } from "node:util";
import { append, firstLaxLine, type Path, prune, remove, set, valueAt } from "../../base/jsonc.ts";
import { fault, type Finding } from "../../model/finding.ts";
import type { Hook } from "./hooks.ts";
import type { Edit } from "./installer.ts";

/** One program to run, in the agent's own terms. */
export type Handler = Record<string, unknown>;

/** An event lists groups, each `{"matcher"?, "hooks": [<handler>]}`, or else the handlers themselves. */
export type Shape = "grouped" | "flat";

/** Our hooks in one agent's terms. */
export interface HookTable {
  hooks: Hook[];
  handlerOf(hook: Hook): Handler;
  shape?: Shape;
}

/** A handler and where it stands. */
export interface Found {
  event: string;
  path: Path;
  matcher?: unknown;
  handler: Handler;
}

/** The usual handler, whose timeout is in seconds. */
export function commandHandler({ async, timeout }: Hook, command: Handler): Handler {
  return { type: "command", ...command, ...(async && { async }), timeout };
}

function listItem(hook: Hook, { handlerOf, shape }: HookTable): object {
  const handler = handlerOf(hook);
  return shape === "flat" ? handler : { ...(hook.matcher && { matcher: hook.matcher }), hooks: [handler] };
}

/** The value of "hooks" in a file that is wholly ours. */
export function eventsOf(table: HookTable): Record<string, object[]> {
  const events: Record<string, object[]> = {};
  for (const hook of table.hooks) (events[hook.event] ??= []).push(listItem(hook, table));
  return events;
}

/** Every handler in a file. What has another shape is passed over: it is the agent's to complain about. */
export function handlersIn(text: string, shape?: Shape): Found[] {
  const list = (value: unknown): Handler[] => Array.isArray(value) ? value.map((item) => item ?? {}) : [];
  return Object.entries(valueAt<object>(text, ["hooks"], "object") ?? {}).flatMap(([event, items]) =>
    list(items).flatMap((item, at): Found[] => {
      const found = { event, path: ["hooks", event, at], matcher: item.matcher, handler: item };
      if (shape === "flat") return [found];
      return list(item.hooks).map((handler, index) => ({ ...found, path: [...found.path, "hooks", index], handler }));
    })
  );
}

/** The `command` of every handler in a file. */
export const commandsIn = (text: string): unknown[] => handlersIn(text).map(({ handler }) => handler.command);

/** An agent may trust a hook by its position, so one of ours is updated where it stands and a new one goes last. */
function syncHooks(text: string, table: HookTable, isOurs: (handler: Handler) => boolean): string {
  const spare = handlersIn(text, table.shape).filter(({ handler }) => isOurs(handler));
  for (const hook of table.hooks) {
    const at = spare.findIndex(({ event, matcher }) => event === hook.event && matcher === hook.matcher);
    const [found] = at < 0 ? [] : spare.splice(at, 1);
    const handler = table.handlerOf(hook);
    if (!found) text = append(text, ["hooks", hook.event], listItem(hook, table));
    else if (!isDeepStrictEqual(found.handler, handler)) text = set(text, found.path, handler);
  }
  for (const { path } of spare.reverse()) {
    const sharesGroup = table.shape !== "flat" && valueAt<Handler[]>(text, path.slice(0, -1), "array")!.length > 1;
    text = sharesGroup ? remove(text, path) : prune(text, path.slice(0, 3));
  }
  return text;
}

/** The edit that makes our handlers in a file exactly those of the table. */
export function hooksEdit(path: string, table: HookTable, isOurs: (handler: Handler) => boolean): Edit {
  return {
    path,
    add: (text) => syncHooks(text, table, isOurs),
    remove: (text) => syncHooks(text, { ...table, hooks: [] }, isOurs),
  };
}

/** For an agent that reads strict JSON only. */
export function laxJson(agentName: string, path: string, text: string): Finding[] {
  const line = firstLaxLine(text);
  const why = `${agentName} ignores all of "${path}": it has a comment or a trailing comma by line ${line}.`;
  return line === undefined ? [] : [fault(why, "Remove those.")];
}

/** For an agent whose settings can switch every hook off with this key. */
export function allHooksDisabled(agentName: string, path: string, text: string): Finding[] {
  const isOff = valueAt<{ disableAllHooks?: unknown }>(text, [], "object")?.disableAllHooks === true;
  return isOff ? [fault(`${agentName} runs no hooks, because "${path}" has disableAllHooks.`, "Remove that key.")] : [];
}
