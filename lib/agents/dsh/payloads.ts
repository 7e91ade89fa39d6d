import { answered, turnOver } from "../../model/proofs.ts";
import type { Raise } from "../../model/signal.ts";
import { summarise } from "../../summary/summarise.ts";
import { type Adapter, announced, type Facts, notice, requestEnds, turnEnd, WHENEVER } from "../kit/adapter.ts";
import { fingerprint, label, object, type Payload } from "../kit/values.ts";
import { approvalContent, questionContent } from "../kit/content.ts";

export function sessionOf(payload: Payload): string | undefined {
  return label(payload.session);
}

/**
 * Reads what our dsh plugin forwards: `type` and `data` of a session event, the id of the top `session`, the id of the
 * `subagent` if it is one's, and on a turn's end the last `reply` and whether subagents are `working`.
 */
export const read: Adapter = (payload) => {
  const session = sessionOf(payload);
  const facts = session && interpret(payload, object(payload.data));
  if (!facts) return undefined;
  // The plugin starts hooks side by side, so only its own clock keeps their order.
  const at = typeof payload.at === "number" ? payload.at : undefined;
  return { ...facts, session, at, folder: label(payload.cwd), model: label(payload.model) };
};

function interpret(payload: Payload, data: Payload): Facts | undefined {
  const actor = label(payload.subagent) ?? "";
  const role = actor ? "subagent" : undefined;
  const request = (id: unknown, raise: Omit<Raise, "key" | "ends">, answeredAfter = 0): Raise => {
    const key = fingerprint(actor, id);
    return { ...raise, key, role, ends: requestEnds(actor, [answered(key), answeredAfter]) };
  };
  switch (payload.type) {
    case "approval/asked": {
      const content = approvalContent(label(data.toolName), { description: data.reason });
      return { raises: [request(data.id, { kind: "approval", ...content }, WHENEVER)] };
    }
    case "approval/decided":
      return { proofs: [answered(fingerprint(actor, data.id))] };
    case "tool/call": {
      const tool = label(data.name);
      const raises = [notice("tool_started", label(data.callId), { tool, role })];
      if (tool === "ask_user_question") {
        raises.push(request(data.callId, { kind: "question", ...questionContent(data.arguments) }));
      }
      if (tool === "exit_plan_mode") raises.push(request(data.callId, { kind: "approval", subject: "plan" }));
      return { raises };
    }
    case "tool/result":
      return {
        proofs: [answered(fingerprint(actor, data.callId))],
        raises: [notice("tool_done", label(data.callId), { tool: label(data.name), role })],
      };
    case "user/message":
      return announced("prompt", "prompt_submitted", label(data.id));
    case "turn/start":
      return actor ? { raises: [notice("subagent_started", actor, { role })] } : { proofs: ["work"] };
    case "turn/end":
      if (actor) return { proofs: [turnOver(actor)], raises: [notice("subagent_done", actor, { role })] };
      return turnEnded(payload, data);
    case "compaction/end":
      return { raises: [notice("compacted")] };
    case "session/start":
      return { raises: [notice("session_started")] };
    case "session/end":
      return announced("closed", "session_ended");
  }
}

function turnEnded(payload: Payload, data: Payload): Facts {
  const { kind, error } = object(data.reason);
  const key = fingerprint(data.turn, kind);
  if (kind === "aborted" || kind === "interrupted") return announced("interrupted", "interrupted", key);
  if (kind !== "completed") {
    return { proofs: [turnOver()], raises: [turnEnd("failed", key, summarise(object(error).message) ?? kind)] };
  }
  // dsh starts another turn when the subagents have settled.
  return { proofs: [turnOver()], raises: payload.working ? [] : [turnEnd("done", key, payload.reply)] };
}
