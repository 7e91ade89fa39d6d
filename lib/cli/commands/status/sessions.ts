// Who is waiting, session by session.
import { agentName } from "../../../agents/registry.ts";
import { userHome } from "../../../base/env.ts";
import { cut } from "../../../base/text.ts";
import { clean, dotted, projectOf } from "../../../message/labels.ts";
import { isRequest } from "../../../model/kinds.ts";
import { type Item, mostUrgentFirst } from "../../../model/message.ts";

/** How many requests the short line names, and in how many characters each. */
const NAMED = 3;
const NAME_LENGTH = 20;

/** The open alerts of each session. The sessions, and the alerts of each, come most urgent first. */
export function bySession(waiting: Item[]): Item[][] {
  return [...Map.groupBy(waiting.toSorted(mostUrgentFirst), ({ agent, session }) => `${agent}\n${session}`).values()];
}

/** `2 asking: api, web · 1 failed · 3 done`, or nothing. */
export function shortLine(waiting: Item[]): string {
  const alerts = bySession(waiting).map(([first]) => first);
  const asking = alerts.filter(({ kind }) => isRequest(kind));
  const failed = alerts.filter(({ kind }) => kind === "failed").length;
  const done = alerts.length - asking.length - failed;
  const names = new Set(asking.slice(0, NAMED).map((alert) => cut(shortName(alert, asking), NAME_LENGTH)));
  const line = dotted(
    asking.length && `${asking.length} asking: ${[...names].join(", ")}${asking.length > NAMED ? ", …" : ""}`,
    failed && `${failed} failed`,
    done && `${done} done`,
  );
  // tmux reads `#[…]` and `#{…}` in a command's output as its own markup.
  return line.replaceAll("#", "");
}

/** The name that the person would look for: the window's, or else the project's, unless another shares that. */
function shortName(alert: Item, all: Item[]): string {
  const project = projectOf(alert, userHome());
  const shared = all.some((other) => other !== alert && other.repository === alert.repository);
  return clean(alert.window ?? (shared ? alert.checkout : undefined) ?? "") || project || clean(agentName(alert.agent));
}
