// Reasonix's extension protocol, which shows questions and answers without the tool hooks that hang its subagents.
import { type Adapter, type Facts, notice } from "../kit/adapter.ts";
import { label, object, type Payload } from "../kit/values.ts";
import type { Sidecar } from "../kit/agent.ts";
import { linkedSession, question } from "./payloads.ts";

export function sidecar(): Sidecar {
  return {
    reply: (message) =>
      message.id !== undefined && message.method
        ? { jsonrpc: "2.0", id: message.id, result: result(message) }
        : undefined,
    isLast: ({ method }) => method === "extension/shutdown",
    read: sidecarReader(),
  };
}

/** The answer to one of Reasonix's requests. An intercept is always told to continue. */
function result({ method, params }: Payload): Payload {
  if (method === "extension/intercept") return { decision: "continue" };
  if (method === "extension/shutdown") return { accepted: true };
  if (method !== "extension/initialize") return {};
  const subscriptions = object(object(params).manifest).intercepts;
  return { protocolVersion: "2", name: "beckon", version: "1", subscriptions, stateSchemaVersion: 0 };
}

/** Returns an adapter for the messages of one sidecar, which remembers what they do not repeat. */
export function sidecarReader(): Adapter {
  let folder: string | undefined;
  let link: ReturnType<typeof linkedSession>;
  let lastQuestion: unknown;
  let lastTool: string | undefined;
  let answered = false;

  function interpret(event: unknown, payload: Payload): Facts | undefined {
    if (event === "tool.before") {
      lastTool = label(payload.name);
      return { raises: [notice("tool_started", crypto.randomUUID(), { tool: lastTool })] };
    }
    switch (payload.kind) {
      case "tool_result":
        return { raises: [notice("tool_done", crypto.randomUUID(), { tool: lastTool })] };
      case "ask_request":
        answered = false;
        return { ...question(lastQuestion), marks: { dialog: "open" } };
      case "approval_request":
        answered = false;
        // The Notification hook raises it, and knows the tool.
        return { marks: { dialog: "open" } };
      case "prompt_answered":
        answered = true;
        return { proofs: ["answered"], marks: { dialog: "closed" } };
      case "stream_attempt":
      case "turn_done":
        // The agent has moved on, so that dialog's hook has run, and the answer says nothing about the next.
        if (!answered) return undefined;
        answered = false;
        return { proofs: ["answered"], marks: { dialog: "" } };
    }
  }

  return ({ method, params }, context) => {
    const { event, payload, session } = object(params);
    const fields = object(payload);
    if (method === "extension/initialize") folder = label(object(session).workspaceRoot);
    // The intercept is sure to come before the request, and its event is not.
    if (event === "tool.before" && fields.name === "ask") lastQuestion = fields.arguments;
    if (method !== "extension/event") return undefined;
    // This follows the prompt's hook, so the link is this session's even if the process has several.
    if (fields.kind === "user_message") link = linkedSession(context);
    const facts = interpret(event, fields);
    if (!facts) return undefined;
    link ??= linkedSession(context);
    return { ...facts, ...(link ?? { session: `sidecar-${context.pid()}`, folder }) };
  };
}
