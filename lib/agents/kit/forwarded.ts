// Reads what forwarder.mjs sends for the agents that have plugins instead of hooks.
import { isRequest } from "../../model/kinds.ts";
import { answered, turnOver } from "../../model/proofs.ts";
import type { Raise } from "../../model/signal.ts";
import { summarise } from "../../summary/summarise.ts";
import { type Adapter, announced, type Facts, notice, requestEnds, turnEnd } from "./adapter.ts";
import { fingerprint, label, object, type Payload } from "./values.ts";
import type { Agent } from "./agent.ts";
import { approvalContent, questionContent } from "./content.ts";

const sessionOf = (payload: Payload): string | undefined => label(payload.session);

/** A message has the `type` and `data` of an event, the id of the top `session`, and the `subagent`'s if it is one's. */
const read: Adapter = (payload) => {
  const session = sessionOf(payload);
  const facts = session && interpret(payload, object(payload.data));
  if (!facts) return undefined;
  const name = summarise(payload.name);
  return {
    ...facts,
    session,
    at: typeof payload.at === "number" ? payload.at : undefined,
    folder: label(payload.cwd),
    model: label(payload.model),
    headless: payload.headless === true,
    marks: name ? { name } : undefined,
  };
};

/** What every agent with such a plugin has in common. */
export const FORWARDING: Pick<Agent, "read" | "sessionOf" | "evidence"> = {
  read,
  sessionOf,
  // Each answer is reported at once, so no news means that the agent still waits.
  evidence: () => Promise.resolve(({ kind, marks }) => ({ waiting: isRequest(kind), name: marks.name?.value })),
};

function interpret(payload: Payload, data: Payload): Facts | undefined {
  const actor = label(payload.subagent) ?? "";
  const role = actor ? summarise(payload.role) ?? "subagent" : undefined;
  const key = fingerprint(actor, data.id);
  const request: Omit<Raise, "kind"> = { key, role, ends: requestEnds(actor, answered(key)) };
  switch (payload.type) {
    case "approval/asked":
      return { raises: [{ kind: "approval", ...request, ...approvalContent(label(data.toolName), data) }] };
    case "question/asked":
      return { raises: [{ kind: "question", ...request, ...questionContent(data) }] };
    case "approval/decided":
    case "question/decided":
      return { proofs: [answered(key)] };
    case "tool/call":
      return { raises: [notice("tool_started", label(data.callId), { tool: label(data.name), role })] };
    case "tool/result":
      return { raises: [notice("tool_done", label(data.callId), { tool: label(data.name), role })] };
    case "user/message":
      return announced("prompt", "prompt_submitted", label(data.id));
    case "turn/start":
      if (actor) return { raises: [notice("subagent_started", actor, { role })] };
      return {
        ...(data.prompt ? announced("prompt", "prompt_submitted", label(data.prompt)) : { proofs: ["work"] }),
        turn: {},
      };
    case "turn/stalled":
      return { raises: [stalled(data)] };
    case "turn/resumed":
      return { proofs: ["work"] };
    case "turn/end":
      if (actor) return { proofs: [turnOver(actor)], raises: [notice("subagent_done", actor, { role })] };
      return turnEnded(payload, object(data.reason));
    case "compaction/end":
      return { raises: [notice("compacted")] };
    case "session/start":
      return { raises: [notice("session_started")] };
    case "session/end":
      return announced(data.left ? "left" : "closed", "session_ended");
  }
}

/** The turn has not ended, but the agent will not try its model again for a long time. */
function stalled({ message, until }: Payload): Raise {
  const resetsAt = typeof until === "number" ? until : undefined;
  return { ...turnEnd("failed", fingerprint("stalled", message), message), resetsAt };
}

function turnEnded({ reply, working }: Payload, { kind, error }: Payload): Facts {
  const key = fingerprint(kind, reply);
  if (kind === "aborted" || kind === "interrupted") return announced("interrupted", "interrupted", key);
  if (kind !== "completed") {
    return { proofs: [turnOver()], raises: [turnEnd("failed", key, summarise(object(error).message) ?? kind)] };
  }
  // The agent starts another turn when its subagents have finished.
  if (working) return { proofs: [turnOver()], turn: {} };
  return { proofs: [turnOver()], raises: [turnEnd("done", key, reply)] };
}
