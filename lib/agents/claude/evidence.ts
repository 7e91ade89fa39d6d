import { readIfThere } from "../../base/files.ts";
import { isAlive } from "../../base/process.ts";
import type { Evidence, OpenAlert } from "../../model/evidence.ts";
import { isRequest } from "../../model/kinds.ts";
import { summarise } from "../../summary/summarise.ts";
import { object, type Payload } from "../kit/values.ts";

/** By this time Claude Code has either shown a dialog and said so, or shown none. */
const DIALOG_SHOWN = 10_000;
/** The requests of calls that run side by side come within this time of each other. */
const SAME_REPLY = 1000;
/** The status file is not a documented interface, so `busy` holds a `done` no longer than this. */
const LONGEST_HOLD = 5 * 60_000;

/** What Claude Code's status file says. It is the only immediate sign that a dialog was answered. */
export function evidence(alert: OpenAlert): Evidence {
  const file = statusFile(alert);
  // Until a session has a real name it has one like "project-d6".
  const name = /-[\da-f]{2}$/.test(String(file.name)) ? undefined : summarise(file.name);
  const { folder } = alert.probe;
  return { name, taskMarker: folder && `${folder}/last-task.txt`, ...verdict(alert, file) };
}

function statusFile({ probe: { folder, pid }, session }: OpenAlert): Payload {
  const file = object(pid && readIfThere(`${folder}/sessions/${pid}.json`));
  // SIGKILL leaves the file behind, and /clear gives it to a new session.
  return file.status && (file.sessionId ?? session) === session && isAlive(pid!) ? file : {};
}

function verdict({ kind, raisedAt, now, probe, marks }: OpenAlert, { status, statusUpdatedAt }: Payload): Evidence {
  if (kind === "done") {
    // It stays busy while Stop hooks run, and afterwards if one of them sends the agent back to work.
    return status === "busy" && now - raisedAt < LONGEST_HOLD ? { hold: "the agent is still busy" } : {};
  }
  if (!isRequest(kind)) return {};
  if (status === "waiting") {
    // Between two looks it can have been refused, and the same agent's next dialog shown.
    const again = Math.min(Number(statusUpdatedAt), marks[`asked:${probe.actor}`]?.at ?? 0);
    return again > raisedAt + SAME_REPLY ? { end: "answered" } : { waiting: true };
  }
  const known = status === "busy" || status === "idle" || status === "shell";
  if (known && (typeof statusUpdatedAt !== "number" || statusUpdatedAt > raisedAt)) return { end: "answered" };
  // `claude -p` refuses a request at once, but an editor that drives it the same way shows a dialog.
  if (!known && !probe.headless) return {};
  // Nothing has shown a dialog since the request, unless a Notification has said that one is there.
  if (probe.shown) return {};
  return now - raisedAt < DIALOG_SHOWN ? { hold: "no dialog is showing" } : { end: "unasked" };
}
