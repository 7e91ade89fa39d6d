// Codex's session files. They are not a stable interface, so every answer here can be "unknown".
import { readIfThere } from "../../base/files.ts";
import type { Raise } from "../../model/signal.ts";
import { turnEnd } from "../kit/adapter.ts";
import { firstRecord, pathsIn, recordsFromEnd, remembered } from "../kit/transcript.ts";
import { fingerprint, list, object, type Payload, text } from "../kit/values.ts";

export interface Thread {
  /** `codex exec`, a TUI in its own process, or a server. */
  host?: "exec" | "tui" | "server";
  /** Absent for a thread that a person began. */
  purpose?: "review" | "side" | "subagent";
}

/** The start or the end of a turn. */
export type TurnEvent = Payload & { at: number };

export const TURN_EVENTS = ["task_started", "task_complete", "turn_aborted"];

/** What a rollout says of its thread. Empty if it cannot be read. */
export function threadOf(rollout: string | undefined): Thread {
  const first = firstRecord(rollout);
  if (first?.type !== "session_meta") return {};
  const { source, originator } = object(first.payload);
  // A thread can be resumed by another host than the one that made it, and then only its turns tell.
  const trigger = object(lastTurnStart(rollout).turn_attribution).turn_trigger;
  const exec = trigger === "exec" || (trigger !== "user" && (source === "exec" || originator === "codex_exec"));
  return { host: exec ? "exec" : source === "cli" ? "tui" : "server", purpose: purposeOf(object(first.payload)) };
}

function purposeOf({ source, thread_source }: Payload): Thread["purpose"] {
  if (thread_source === "tui_side_chat") return "side";
  if (typeof source === "object" && source !== null) {
    return object(source).subagent === "review" ? "review" : "subagent";
  }
  return (thread_source ?? "user") === "user" ? undefined : "subagent";
}

/** Whether a process is the server that the windows of this Codex folder share. */
export function isSharedServer(agentHome: string, pid: number | undefined): boolean {
  return !!pid && object(readIfThere(`${agentHome}/app-server-daemon/daemon.pid`)).pid === pid;
}

/** A thread's latest name. */
export function threadName(agentHome: string, thread: string): string | undefined {
  const index = `${agentHome}/session_index.jsonl`;
  return remembered(
    index,
    thread,
    () => text(recordsFromEnd(index, [thread], 1 << 20).find(({ id }) => id === thread)?.thread_name),
  );
}

/** The turn's start or end that a record is, if it is one. */
export function turnEventOf({ payload, timestamp }: Payload): TurnEvent | undefined {
  const event = object(payload);
  return TURN_EVENTS.includes(event.type as string) ? { ...event, at: Date.parse(String(timestamp)) } : undefined;
}

/** The alert for a turn that ended with an error. */
export function failureOf({ error, turn_id }: TurnEvent, rollout: string): Raise {
  const { message = error, codex_error_info: code } = object(error);
  // The message of an HTTP 400 is the response's body.
  const words = text(object(object(message).error).message) ?? text(message) ?? "";
  const failed = (words: string): Raise => ({
    ...turnEnd("failed", `failed:${fingerprint(turn_id)}`, words),
    once: true,
  });
  // An empty account has the same code, and no time.
  const retry = code === "usage_limit_exceeded" && /ry again at [^\n]{1,40}$/.exec(words)?.[0];
  if (!retry) return failed(words);
  // The time comes last, after two links, where a summary would lose it.
  return { ...failed(`${words.split(". ")[0]}. T${retry}`), failure: "usage_limit", resetsAt: resetTime(rollout) };
}

/** When the last of the limits that are used up is lifted. */
function resetTime(rollout: string): number | undefined {
  const [count] = recordsFromEnd(rollout, ['"token_count"']);
  const { primary, secondary } = object(object(count?.payload).rate_limits);
  const usedUp = [primary, secondary].map(object).filter(({ used_percent }) => Number(used_percent) >= 100);
  return Math.max(0, ...usedUp.map(({ resets_at }) => Number(resets_at) * 1000)) || undefined;
}

/** The record that began the newest turn. Empty if it is not near the end. */
export function lastTurnStart(rollout: string | undefined): Payload {
  for (const { payload } of recordsFromEnd(rollout, ["task_started"], 8 << 20)) {
    if (object(payload).type === "task_started") return object(payload);
  }
  return {};
}

/** The newest start or end of a turn, or `hook_prompt` if a Stop hook has sent the agent back to work since. */
export function lastTurnEvent(rollout: string | undefined): TurnEvent | undefined {
  let replied = false;
  for (const record of recordsFromEnd(rollout, [...TURN_EVENTS, "<hook_prompt", '"assistant"'], 1 << 20)) {
    const payload = object(record.payload);
    const at = Date.parse(String(record.timestamp));
    if (turnEventOf(record)) return turnEventOf(record);
    replied ||= payload.role === "assistant";
    const words = payload.role === "user" ? text(object(list(payload.content)[0]).text) : undefined;
    if (!replied && words?.startsWith("<hook_prompt")) return { type: "hook_prompt", at };
  }
}

/** The newest message of the assistant, unless it belongs to another turn than `turn`. */
export function lastReply(rollout: string | undefined, turn: unknown): { phase: unknown; text: string } | undefined {
  for (const record of recordsFromEnd(rollout, ['"assistant"'], 1 << 20)) {
    const { role, phase, content, internal_chat_message_metadata_passthrough: metadata } = object(record.payload);
    if (role !== "assistant") continue;
    if ((object(metadata).turn_id ?? turn) !== turn) return undefined;
    return { phase, text: list(content).map((part) => text(object(part).text)).join("") };
  }
}

/** Finds a thread's rollout. Its id is a UUIDv7, whose time gives the folder to within the time zone. */
export function findRollout(agentHome: string, thread: string, now: number): string | undefined {
  const created = parseInt(thread.replace("-", "").slice(0, 12), 16) || now;
  const days = [created, now].flatMap((time) => [0, -1, 1].map((shift) => new Date(time + shift * 86_400_000)));
  for (const day of days) {
    const folder = `${agentHome}/sessions/${day.toISOString().slice(0, 10).replaceAll("-", "/")}`;
    const rollout = pathsIn(folder).find((path) => path.endsWith(`${thread}.jsonl`));
    if (rollout) return rollout;
  }
}
