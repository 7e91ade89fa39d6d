// An agent takes a second or more to say that it has begun, and by then the last run's banner would be out. The
// process table shows at once that a script has gone on.
import { allProcesses, commandLineOf, isAlive } from "../../base/process.ts";
import type { Alert } from "../../policy/alerts.ts";
import { yieldsToNextRun } from "../../policy/runs.ts";

/** How long a run gets to exit. One that stays longer is a host for many turns. */
const EXIT = 3000;
/** How long a script gets to start the next command, once the last has exited. */
const BETWEEN_COMMANDS = 150;
/** How long the next run gets to begin. */
const NEXT_RUN = 30_000;

/** When each script was last seen at work, by the raise that waits for it. */
const busyAt = new WeakMap<object, number>();

/** Why the end of a headless run should wait a moment, if it should. */
export function nextRunHold(alert: Alert, now: number): string | undefined {
  const { primary } = alert;
  if (!yieldsToNextRun(alert) || primary.nested || now - primary.at > NEXT_RUN) return undefined;
  if ((now - primary.at < EXIT && isExiting(alert)) || goesOn(alert)) busyAt.set(primary, now);
  return now - (busyAt.get(primary) ?? -Infinity) < BETWEEN_COMMANDS ? "its script may start another run" : undefined;
}

function isExiting({ session: { turn } }: Alert): boolean {
  const ancestors = turn!.run!.ancestors.map((identity) => parseInt(identity));
  return [turn!.pid!, ...ancestors.slice(0, ancestors.indexOf(turn!.run!.parent!))].some(isAlive);
}

/** After a first run, only the same agent or a pause hints at a loop. In a series, any command does. */
function goesOn({ session: { agent, turn }, primary }: Alert): boolean {
  const { parent } = turn!.run!;
  const script = commandLineOf(parent!)?.join(" ");
  return allProcesses(primary.serial ?? turn!.pid).some(({ pid, name, parent: itsParent }) => {
    if (itsParent !== parent) return false;
    const line = commandLineOf(pid)?.join(" ") ?? "";
    return primary.runs !== undefined || name === "sleep" || line === script || line.includes(agent);
  });
}
