import { readIfThere } from "../../base/files.ts";
import type { Content } from "../../model/content.ts";
import type { Evidence, OpenAlert } from "../../model/evidence.ts";
import { isRequest } from "../../model/kinds.ts";
import { summarise } from "../../summary/summarise.ts";
import type { EvidenceReader } from "../kit/agent.ts";
import { remembered } from "../kit/transcript.ts";
import { object } from "../kit/values.ts";
import {
  endContent,
  eventsFile,
  eventsFromEnd,
  formContent,
  permissionContent,
  type SessionEvent,
  targetOf,
} from "./events.ts";
import { QUESTION_TOOL, subagentMark, targetKey } from "./payloads.ts";

/** How long an alert waits for its record. After that it goes out without the record's words. */
const RECORD_LAG = 1000;
/** A request's record and its notification are within this time of each other. */
const SAME_MOMENT = 5000;
/** Copilot CLI prompts the model by itself within this time of a subagent's end, or of a turn's end in autopilot. */
const PROMPTS_ITSELF = 5000;
/** A subagent that has given no sign of life for this long holds nothing. */
const SUBAGENT_SILENCE = 30 * 60_000;

/** What the session's files say: the words of each alert, and the moment at which a dialog is answered. */
export const evidence: EvidenceReader = (alert) => {
  const { kind, probe, raisedAt, now } = alert;
  if (!probe.folder) return {};
  const file = eventsFile(probe.folder);
  const read = (): Evidence | undefined => (isRequest(kind) ? ofRequest : ofTurnEnd)(file, alert);
  const recorded = remembered(file, [kind, probe.time, probe.key, probe.call].join(), read);
  const name = nameGivenByPerson(probe.folder);
  if (kind === "done" && subagentRuns(alert, file)) return { ...recorded, name, hold: "a subagent is still working" };
  if (recorded?.hold && now - raisedAt > PROMPTS_ITSELF) return { ...recorded, name, hold: undefined };
  if (recorded) return { ...recorded, name };
  if (now - raisedAt < RECORD_LAG) return { hold: "the agent has not written it down yet" };
  const turnIsOver = (alert.marks.stopped?.at ?? 0) > raisedAt && !subagentRuns(alert, file);
  return isRequest(kind) && turnIsOver ? { end: "turn" } : { name };
};

/** Any other name is the first prompt, word for word. */
function nameGivenByPerson(folder: string): string | undefined {
  const workspace = readIfThere(`${folder}/workspace.yaml`) ?? "";
  return /^user_named: true/m.test(workspace) ? summarise(/^name: ["']?(.*?)["']?$/m.exec(workspace)?.[1]) : undefined;
}

function ofRequest(file: string, { kind, probe }: OpenAlert): Evidence | undefined {
  const time = Number(probe.time);
  if (kind === "approval" && !probe.call) return ofPermission(file, time, probe.key);
  // A question and a plan wait for as long as their tool's call lasts.
  const call = waitsAround(file, time, "tool.execution_start", "tool.execution_complete", "toolCallId")
    .find(({ start: { data } }) => probe.call ? data.toolCallId === probe.call : data.toolName === QUESTION_TOOL);
  return call && verdict(call, probe.call ? {} : formContent(call.start));
}

function ofPermission(file: string, time: number, key: string | undefined): Evidence | undefined {
  const waits = waitsAround(file, time, "permission.requested", "permission.completed", "requestId");
  // Where the notification's words fit no record, it counts as open for as long as any of them is.
  const wait = waits.find(({ start }) => targetKey(targetOf(start)) === key) ?? waits.find(({ end }) => !end) ??
    waits[0];
  return wait && verdict(wait, permissionContent(wait.start));
}

/** The record that begins a wait, and the one that ends it. */
interface Wait {
  start: SessionEvent;
  end?: SessionEvent;
}

function verdict({ start, end }: Wait, words: Content): Evidence {
  const content = { ...words, role: start.subagent && "subagent" };
  return end ? { content, end: wasRefusedUnasked(end) ? "unasked" : "answered" } : { content, waiting: true };
}

function wasRefusedUnasked({ data }: SessionEvent): boolean {
  return /could-not-request/.test(String(object(data.result).kind));
}

/** The waits that began around a time and had not been answered by then, nearest first. `id` pairs their records. */
function waitsAround(file: string, time: number, startType: string, endType: string, id: string): Wait[] {
  const events = eventsSince(file, time - SAME_MOMENT, startType, endType);
  return events.filter(({ type, at }) => type === startType && at < time + SAME_MOMENT)
    .sort((a, b) => Math.abs(a.at - time) - Math.abs(b.at - time))
    .map((start) => ({ start, end: events.find(({ type, data }) => type === endType && data[id] === start.data[id]) }))
    .filter(({ end }) => !end || end.at >= time || wasRefusedUnasked(end));
}

/** Subagents write out of order, so the search goes on a little past the time. */
function eventsSince(file: string, since: number, ...types: string[]): SessionEvent[] {
  const events: SessionEvent[] = [];
  for (const event of eventsFromEnd(file, ...types)) {
    if (event.at < since - 60_000) break;
    if (event.at >= since) events.push(event);
  }
  return events;
}

function ofTurnEnd(file: string, { kind, probe }: OpenAlert): Evidence | undefined {
  const time = Number(probe.time);
  const types = ["assistant.message", "session.task_complete", "session.error", "user.message", "hook.end"];
  const events = eventsFromEnd(file, ...types).filter(({ subagent }) => !subagent);
  let isWritten = false;
  for (const event of events) {
    isWritten ||= event.at >= time;
    // Another hook has sent the model back to work.
    if (event.at > time && event.type === "user.message" && kind === "done") return { end: "work" };
    if (event.at > time || event.type === "hook.end") continue;
    const isError = event.type === "session.error";
    if (kind === "failed" ? !isError : !isWritten) return undefined;
    const content = event.type === "user.message" ? {} : endContent(event);
    const goesOn = event.type === "assistant.message" && isInAutopilot(file);
    return { content, ...(goesOn && { hold: "autopilot may go on" }) };
  }
}

function isInAutopilot(file: string): boolean {
  const [latest] = eventsFromEnd(file, "session.mode_changed");
  return latest?.data.newMode === "autopilot";
}

/** Whether a subagent works, or has only just ended, in which case the main agent is about to be told. */
function subagentRuns({ marks, raisedAt, now }: OpenAlert, file: string): boolean {
  return Object.entries(marks).some(([name, mark]) => {
    if (!name.startsWith(subagentMark()) || !mark || mark.at < (marks.subagentsGone?.at ?? 0)) return false;
    if (!mark.value) return mark.at > raisedAt && now - mark.at < PROMPTS_ITSELF;
    return now - Math.max(mark.at, lastWriteOf(file)) < SUBAGENT_SILENCE;
  });
}

function lastWriteOf(file: string): number {
  try {
    return Number(Deno.statSync(file).mtime);
  } catch {
    return 0;
  }
}
