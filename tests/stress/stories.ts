// What happens in each session of the stress run. An alert whose words begin with "kept" is never answered.
import { event, prompt, ran, request, stop } from "../support/payloads.ts";

/** Ten events, of which only the subagent's request and the last Stop are never answered. */
export const busySession = (id) => [
  prompt(id),
  request(id, "one"),
  ran(id, "one"),
  stop(id, "answered"),
  prompt(id, "More"),
  request(id, "one"),
  event(id, "Interrupt"),
  prompt(id, "Again"),
  { ...request(id), agent_id: "a", agent_type: "worker", tool_input: { description: "kept approval" } },
  stop(id, "kept done"),
];

/** A Codex turn that fails with no hook, so that only a watch on its rollout can tell. */
export function failingTurn(box, id) {
  const path = box.write(`rollouts/${id}.jsonl`, "");
  const write = (type, payload) => {
    const line = JSON.stringify({ timestamp: new Date().toISOString(), type, payload });
    Deno.writeTextFileSync(path, `${line}\n`, { append: true });
  };
  write("session_meta", { source: "cli", thread_source: "user" });
  write("event_msg", { type: "task_started", turn_id: "t" });
  return {
    begin: { ...prompt(id), turn_id: "t", transcript_path: path },
    fail: () => write("event_msg", { type: "task_complete", turn_id: "t", error: { message: "kept failure" } }),
  };
}
