import { answered, endsOn, nextCall, type Proof, replaced, turnOver } from "../../model/proofs.ts";
import type { Raise } from "../../model/signal.ts";
import { summarise } from "../../summary/summarise.ts";
import { type Adapter, type Context, type Facts, notice, requestEnds, sessionEvent, WHENEVER } from "../kit/adapter.ts";
import { fingerprint, label, object, type Payload } from "../kit/values.ts";
import { approvalContent, questionContent } from "../kit/content.ts";
import { hostOf, isHidden, readLegacyNotify, sessionEnd, stop } from "./endings.ts";

/**
 * Nothing fires when an MCP call is cancelled or an approved command outlasts its yield time, so the agent's next call
 * has to be the proof. Calls that start sooner than this were made in parallel with the request.
 */
const PARALLEL_CALLS = 1000;

export function sessionOf(payload: Payload): string | undefined {
  return label(payload.session_id ?? payload["thread-id"]);
}

/** Reads a Codex hook payload, or the argument of its legacy `notify`. */
export const read: Adapter = (payload, context) => {
  if (payload.type === "agent-turn-complete") return readLegacyNotify(sessionOf(payload), payload, context);
  const session = sessionOf(payload);
  const facts = session && interpret(payload, context);
  if (!facts) return undefined;
  const headless = facts.turn && hostOf(label(payload.transcript_path), context) === "exec";
  return { ...facts, session, headless, folder: label(payload.cwd), model: label(payload.model) };
};

function interpret(payload: Payload, context: Context): Facts | undefined {
  const { env, agentHome } = context;
  const actor = label(payload.agent_id) ?? "";
  const role = actor ? summarise(payload.agent_type) : undefined;
  const tool = label(payload.tool_name);
  const input = object(payload.tool_input);
  const id = label(payload.tool_use_id);
  const turn = label(payload.turn_id) ?? "";
  const call = fingerprint(turn, id ?? input);
  const once = id !== undefined;
  const rollout = label(payload.transcript_path) ?? "";
  const pid = env("BECKON_AGENT_PID");
  const probe = { folder: agentHome, rollout, turn, ...(pid && { pid }) };
  // What the evidence needs to hold a `done` for a subagent, and to see that a turn never ended.
  const activity = (running: boolean): Record<string, string> =>
    actor ? { [`subagent:${actor}`]: running ? rollout || "running" : "" } : { turn: running ? "running" : "" };
  const begun = { turn: rollout ? { probe: { folder: agentHome, rollout, turn } } : {} };
  const inputKey = (): string => fingerprint(actor, tool, input.command ?? input);

  switch (payload.hook_event_name) {
    case "PermissionRequest": {
      const key = inputKey();
      const ends = requestEnds(actor, answered(key), answered("dialog"), [nextCall(actor), PARALLEL_CALLS]);
      const content = approvalContent(tool, input);
      return {
        proofs: actor ? [] : ["work"],
        raises: [{ kind: "approval", key, slot: key, ...content, role, ends, probe }],
      };
    }
    case "PreToolUse": {
      const started = notice("tool_started", call, { tool, role });
      const proofs: Proof[] = actor ? [] : ["work:tool"];
      if (tool !== "request_user_input") {
        return { proofs: [...proofs, nextCall(actor)], marks: actor ? activity(true) : {}, raises: [started] };
      }
      // No other call runs beside this tool, so the next one means that Codex refused it.
      const ends = requestEnds(actor, [answered(call), once ? WHENEVER : 0], nextCall(actor));
      const question: Raise = { kind: "question", key: call, once, ...questionContent(input), role, ends };
      return { proofs, raises: [started, { ...question, probe: { ...probe, call: id ?? call } }] };
    }
    case "PostToolUse": {
      // This is no sign of new work: it can come long after the Stop of its turn.
      const done = notice("tool_done", call, { tool, role });
      const asked = asyncQuestion(payload, call, turn).map((raise) => ({ ...raise, once, role, probe }));
      const replaces = tool === "request_user_input_async" ? [replaced("message")] : [];
      return { proofs: [answered(inputKey()), answered(call), ...replaces], raises: [done, ...asked] };
    }
    case "UserPromptSubmit":
      if (actor) return { marks: activity(true) };
      return {
        ...begun,
        proofs: ["prompt"],
        marks: { ...activity(true), prompted: turn },
        raises: [notice("prompt_submitted", fingerprint(turn, payload.prompt))],
      };
    case "Stop":
      return {
        proofs: [turnOver(actor)],
        marks: activity(false),
        raises: actor || isHidden(payload, context) ? [] : [stop(payload.last_assistant_message, probe)],
      };
    case "Interrupt":
      if (actor) return { proofs: [turnOver(actor)], marks: activity(false) };
      return { proofs: ["interrupted"], marks: activity(false), raises: [notice("interrupted", turn)] };
    case "SubagentStart":
      return { marks: activity(true), raises: [notice("subagent_started", actor, { role })] };
    case "SubagentStop":
      if (!actor) return {};
      return { proofs: [turnOver(actor)], marks: activity(false), raises: [notice("subagent_done", actor, { role })] };
    case "SessionStart":
      // It comes with a thread's first turn, which has no prompt if /goal began it.
      return { ...sessionEvent("SessionStart", payload), ...(rollout && payload.source !== "compact" && begun) };
    case "SessionEnd":
      return sessionEnd(probe, "transcript_path" in payload, context);
    default:
      return sessionEvent(payload.hook_event_name, payload);
  }
}

/** Codex checks these tools' arguments after PreToolUse, so only PostToolUse shows that the person sees anything. */
function asyncQuestion(payload: Payload, call: string, turn: string): Raise[] {
  const asks = payload.tool_name === "request_user_input_async";
  if (!asks && payload.tool_name !== "send_message_to_user_async") return [];
  if (object(payload.tool_response).accepted === false) return [];
  const base = { kind: "question", key: call } as const;
  if (asks) {
    const ends = endsOn("prompt", "interrupted", "left", "closed", answered("skipped"));
    return [{ ...base, ...questionContent(payload.tool_input), slot: "question", covers: `turn:${turn}`, ends }];
  }
  const summary = summarise(object(payload.tool_input).message);
  return [{ ...base, summary, slot: "message", ends: requestEnds("", replaced("message")) }];
}
