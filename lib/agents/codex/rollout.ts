// Codex's session files. They are not a stable interface, so every answer here can be "unknown".
import { list, object, type Payload, text } from "../kit/values.ts";
import { firstRecord, recordsFromEnd } from "../kit/transcript.ts";

/** A thread's `host` is `codex exec`, a TUI in its own process, or the shared server. Empty if that is unknown. */
export function threadOf(rollout: string | undefined): { host?: "exec" | "tui" | "server"; subagent?: boolean } {
  const first = firstRecord(rollout);
  if (first?.type !== "session_meta") return {};
  const { source, thread_source, originator } = object(first.payload);
  // A thread can be resumed by another host than the one that made it, and then only its turns tell.
  const trigger = object(lastTurnStart(rollout).turn_attribution).turn_trigger;
  const exec = trigger === "exec" || (trigger !== "user" && (source === "exec" || originator === "codex_exec"));
  return {
    host: exec ? "exec" : source === "cli" ? "tui" : "server",
    subagent: (thread_source ?? "user") !== "user" || (typeof source === "object" && source !== null),
  };
}

/** The record that began the newest turn. Empty if it is not near the end. */
export function lastTurnStart(rollout: string | undefined): Payload {
  for (const { payload } of recordsFromEnd(rollout, ["task_started"], 8 << 20)) {
    if (object(payload).type === "task_started") return object(payload);
  }
  return {};
}

/** The newest start or end of a turn, or `hook_prompt` if a Stop hook has sent the agent back to work since. */
export function lastTurnEvent(rollout: string | undefined): (Payload & { at: number }) | undefined {
  const types = ["task_started", "task_complete", "turn_aborted"];
  let replied = false;
  for (const record of recordsFromEnd(rollout, [...types, "<hook_prompt", '"assistant"'], 1 << 20)) {
    const payload = object(record.payload);
    const at = Date.parse(String(record.timestamp));
    if (types.includes(payload.type as string)) return { ...payload, at };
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
export function findRollout(codexHome: string, thread: string, now: number): string | undefined {
  const created = parseInt(thread.replace("-", "").slice(0, 12), 16) || now;
  const days = [created, now].flatMap((time) => [0, -1, 1].map((shift) => new Date(time + shift * 86_400_000)));
  for (const day of days) {
    try {
      const folder = `${codexHome}/sessions/${day.toISOString().slice(0, 10).replaceAll("-", "/")}`;
      for (const { name } of Deno.readDirSync(folder)) if (name.endsWith(`${thread}.jsonl`)) return `${folder}/${name}`;
    } catch {
      // No session began on that day.
    }
  }
}
