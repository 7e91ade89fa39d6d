// Codex's session files. They are not a stable interface, so every answer here can be "unknown".
import { type Env, userHome } from "../store/paths.ts";
import { list, object, type Payload, text } from "./adapter.ts";
import { firstRecord, recordsFromEnd } from "./transcript.ts";

/** Codex's own folder. */
export function codexFolder(env: Env): string {
  return env("CODEX_HOME") ?? `${userHome(env)}/.codex`;
}

/** Who runs a thread: `codex exec`, a TUI in its own process, a subagent, or a client of the shared server. */
export function threadHost(rollout: string | undefined): "exec" | "tui" | "subagent" | "server" | undefined {
  const first = firstRecord(rollout);
  if (first?.type !== "session_meta") return undefined;
  const { source, thread_source, originator } = object(first.payload);
  if ((thread_source ?? "user") !== "user" || (typeof source === "object" && source !== null)) return "subagent";
  if (source === "exec" || originator === "codex_exec") return "exec";
  return source === "cli" ? "tui" : "server";
}

/** The newest record of a turn's start or end. */
export function lastTurnEvent(rollout: string | undefined): Payload | undefined {
  const types = ["task_started", "task_complete", "turn_aborted"];
  for (const { payload } of recordsFromEnd(rollout, types, 1 << 20)) {
    if (types.includes(object(payload).type as string)) return object(payload);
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
