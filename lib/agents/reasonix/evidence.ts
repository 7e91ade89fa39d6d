import { readIfThere } from "../../base/files.ts";
import { isAlive } from "../../base/process.ts";
import type { Evidence, OpenAlert } from "../../model/evidence.ts";
import { isRequest } from "../../model/kinds.ts";
import { pathsIn, remembered } from "../kit/transcript.ts";
import { object } from "../kit/values.ts";

/** A subagent's file says nothing between its start and its end, so it holds a `done` no longer than this. */
const LONGEST_HOLD = 30 * 60_000;

export function evidence(alert: OpenAlert): Evidence {
  const { kind, marks: { dialog } } = alert;
  if (kind === "done") return subagentRuns(alert) ? { hold: "a subagent is still working" } : {};
  if (!isRequest(kind)) return {};
  // The sidecar's word on the latest dialog. That shows before its hook has run, so the answer can come first.
  return dialog?.value === "closed" ? { end: "answered" } : { waiting: dialog?.value === "open" };
}

/** No hook tells of a subagent in the background. */
function subagentRuns({ session, probe: { subagents, pid }, now }: OpenAlert): boolean {
  if (!subagents || !isAlive(pid!)) return false;
  return pathsIn(subagents).filter((path) => path.endsWith(".meta.json")).some((path) => {
    // The file grows when its status changes.
    const runsSince = remembered(path, session, () => {
      const { status, parentSession, updatedAt } = object(readIfThere(path));
      return status === "running" && parentSession === session ? Date.parse(String(updatedAt)) : NaN;
    });
    return now - runsSince < LONGEST_HOLD;
  });
}
