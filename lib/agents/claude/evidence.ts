import { readIfThere } from "../../base/files.ts";
import { isAlive } from "../../base/process.ts";
import type { Evidence, OpenAlert } from "../../model/evidence.ts";
import { isRequest } from "../../model/kinds.ts";
import { summarise } from "../../summary/summarise.ts";
import { recordsFromEnd, remembered } from "../kit/transcript.ts";
import { object, type Payload } from "../kit/values.ts";
import { teamOf } from "./team.ts";

/** By this time Claude Code has either shown a dialog and said so, or shown none. */
const DIALOG_SHOWN = 10_000;
/** The requests of calls that run side by side come within this time of each other. */
const SAME_REPLY = 1000;
/** The status file is not a documented interface, so `busy` holds a `done` no longer than this. */
const LONGEST_HOLD = 5 * 60_000;
/** A teammate that has died can stay listed as at work, so a team holds its lead's `done` no longer than this. */
const LONGEST_TEAMWORK = 2 * 3_600_000;

/** What Claude Code's status file says. It is the only immediate sign that a dialog was answered. */
export function evidence(alert: OpenAlert): Evidence {
  const { folder, pid } = alert.probe;
  const file = statusFile(folder, pid, alert.session);
  // Until a session has a real name it has one like "project-d6".
  const name = /-[\da-f]{2}$/.test(String(file.name)) ? undefined : summarise(file.name);
  const verdict = alert.kind === "done" ? afterStop(alert, file) : ofRequest(alert, file);
  return { name, taskMarker: folder && `${folder}/last-task.txt`, ...verdict };
}

/** A running session's status file. Empty if there is none. */
export function statusFile(agentHome: string | undefined, pid: string | number | undefined, session: string): Payload {
  const file = object(pid && readIfThere(`${agentHome}/sessions/${pid}.json`));
  // SIGKILL leaves the file behind, and /clear gives it to a new session.
  return file.status && (file.sessionId ?? session) === session && isAlive(pid!) ? file : {};
}

function afterStop({ session, raisedAt, now, probe }: OpenAlert, { status, statusUpdatedAt }: Payload): Evidence {
  if (probe.leadTranscript) {
    // A teammate's message sets the lead to work again with no hook, and another Stop follows.
    if (lastMessageAt(probe.leadTranscript) > raisedAt) return { end: "work" };
    const { hasPanes, isWorking } = teamOf(probe.folder!, session, now);
    const isBusy = isWorking || (!hasPanes && (status === "busy" || status === "waiting"));
    return status && isBusy && now - raisedAt < LONGEST_TEAMWORK ? { hold: "a teammate is still working" } : {};
  }
  // It stays busy while Stop hooks run, and afterwards if one of them sends the agent back to work. If it turned busy
  // only later, that is another turn, such as a schedule's.
  const isBusy = status === "busy" && !(Number(statusUpdatedAt) > raisedAt + SAME_REPLY);
  return isBusy && now - raisedAt < LONGEST_HOLD ? { hold: "the agent is still busy" } : {};
}

function lastMessageAt(transcript: string): number {
  return remembered(transcript, "last message", () => {
    const message = recordsFromEnd(transcript, ['"user"'], 1 << 20).find(({ type }) => type === "user");
    return Date.parse(String(message?.timestamp));
  });
}

function ofRequest({ kind, raisedAt, now, probe, marks }: OpenAlert, { status, statusUpdatedAt }: Payload): Evidence {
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
