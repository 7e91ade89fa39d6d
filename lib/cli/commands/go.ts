import { findAgent } from "../../agents/registry.ts";
import { userHome } from "../../base/env.ts";
import { shellLine } from "../../base/shell.ts";
import { projectOf } from "../../message/labels.ts";
import { mostUrgentFirst } from "../../model/message.ts";
import { attentionAt } from "../../platform/attention.ts";
import { type Arrival, goTo, JUST_NOW_MS } from "../../platform/go.ts";
import { snapshot, type Waiting } from "../../worker/snapshot.ts";
import type { Invocation } from "../kit/command.ts";
import { plain, print } from "../kit/output.ts";
import { headline, shortId } from "../kit/phrases.ts";

/** `beckon go`. It prints nothing when it gets there: tmux would show the output over the pane. */
export async function go({ args: [prefix], locations }: Invocation): Promise<number> {
  const waiting = snapshot(locations.state).waiting.sort(mostUrgentFirst);
  if (waiting.length === 0 && prefix === undefined) {
    print("No session is waiting.");
    return 0;
  }
  // A session that is out of reach must not keep a hotkey from the others.
  for (const alert of prefix === undefined ? await afterTheOneInFront(waiting) : [withId(waiting, prefix)]) {
    const arrival = await goTo(alert.place, alert.folder);
    if (!arrival.reached || (arrival.ended && prefix !== undefined)) print(plain(directions(alert, arrival)));
    if (arrival.reached) return 0;
    // Going on would put another session over the window that has just come up.
    if (arrival.moved) return 1;
  }
  return 1;
}

function withId(waiting: Waiting[], prefix: string): Waiting {
  const [found, other] = waiting.filter(({ id }) => id.startsWith(prefix));
  if (!found) throw new Error(`No waiting alert has the id "${prefix}". See the ids with: beckon status`);
  if (other) throw new Error(`Several waiting alerts have an id that starts with "${prefix}". Give more of it`);
  return found;
}

/** One alert for each session, starting after the session in front, which comes last. */
async function afterTheOneInFront(waiting: Waiting[]): Promise<Waiting[]> {
  const sessions = [...Map.groupBy(waiting, ({ agent, session }) => `${agent} ${session}`).values()].map(([first]) =>
    first
  );
  const attention = await Promise.all(sessions.map(({ place }) => attentionAt(place)));
  // Where the window cannot be asked about, as over SSH, the hotkey itself was input to the one in front.
  const inFront = attention.findLastIndex(({ front, activeAt = 0 }) =>
    front === "yes" || (front === "unknown" && Date.now() - activeAt < JUST_NOW_MS)
  );
  return [...sessions.slice(inFront + 1), ...sessions.slice(0, inFront + 1)];
}

function directions(alert: Waiting, { where, attach, ended }: Arrival): string {
  const name = `${headline({ ...alert, project: projectOf(alert, userHome()) })} (${shortId(alert.id)})`;
  if (where && !ended) return `${name} is in ${where}.${attach ? ` Open it with: ${shellLine(attach)}` : ""}`;
  const resume = findAgent(alert.agent)?.resume?.(alert.session);
  const state = ended ? "is no longer running" : "has no terminal that Beckon can find";
  if (!resume) return `${name} ${state}.`;
  const inFolder = alert.folder ? `${shellLine(["cd", alert.folder])} && ` : "";
  return `${name} ${state}. Resume it with: ${inFolder}${shellLine(resume)}`;
}
