import { answered, type Proof, turnOver } from "../../model/proofs.ts";
import type { Raise } from "../../model/signal.ts";
import type { Turn } from "../../model/turn.ts";
import { summarise } from "../../summary/summarise.ts";
import {
  type Adapter,
  announced,
  type Context,
  type Facts,
  notice,
  requestEnds,
  sessionEvent,
  turnEnd,
} from "../kit/adapter.ts";
import { fingerprint, label, list, object, type Payload, text } from "../kit/values.ts";
import { approvalContent, questionContent } from "../kit/content.ts";
import { recordsFromEnd } from "../kit/transcript.ts";
import { reminder, teammateRequest } from "./notifications.ts";

export function sessionOf(payload: Payload): string | undefined {
  return label(payload.session_id);
}

/** Reads a Claude Code hook payload. */
export const read: Adapter = (payload, context) => {
  const session = sessionOf(payload);
  const facts = session && !isForeign(payload, context) && interpret(payload, context);
  if (!facts) return undefined;
  const name = summarise(payload.session_title);
  return {
    ...facts,
    ...(name && { marks: { ...facts.marks, name } }),
    session,
    headless: context.env("CLAUDE_CODE_ENTRYPOINT")?.startsWith("sdk-"),
    // The payload's cwd follows the agent's `cd`.
    folder: context.env("CLAUDE_PROJECT_DIR") ?? label(payload.cwd),
    model: label(payload.model),
  };
};

/**
 * Copilot CLI, Cursor and VS Code run the hooks in Claude's settings, with payloads of their own. A Claude Code that
 * Copilot has started inherits its variable, but sets its own too.
 */
function isForeign(payload: Payload, { env }: Context): boolean {
  return "cursor_version" in payload || "conversation_id" in payload ||
    ("timestamp" in payload && !("prompt_id" in payload)) ||
    (!!env("COPILOT_CLI") && env("CLAUDE_CODE_SESSION_ID") !== payload.session_id);
}

/** A teammate in a pane of its own is a session, whose turns only its lead waits for. */
function isTeammate({ env, commandLine }: Context): boolean {
  if (env("CLAUDE_CODE_SESSION_ATTENDED") !== "0" || env("CLAUDE_CODE_ENTRYPOINT") !== "cli") return false;
  return commandLine()?.includes("--team-name") ?? true;
}

function interpret(payload: Payload, context: Context): Facts | undefined {
  const { env, agentHome } = context;
  const actor = label(payload.agent_id) ?? "";
  const role = actor ? summarise(payload.agent_type) : undefined;
  const pid = env("CLAUDE_PID");
  const headless = env("CLAUDE_CODE_SESSION_ATTENDED") === "0";
  const probe = { folder: agentHome, ...(pid && { pid }), ...(headless && { headless: "yes" }) };
  const turn = { probe: pid ? probe : undefined };
  const working: Proof[] = actor ? [] : [payload.hook_event_name === "PreToolUse" ? "work:tool" : "work:result"];
  const tool = label(payload.tool_name);
  const form = `form:${fingerprint(payload.mcp_server_name)}`;
  const request = (raise: Omit<Raise, "ends">, answer: Proof): Facts => ({
    proofs: actor ? [] : ["work"],
    marks: { [`asked:${actor}`]: "yes" },
    raises: [{ ...raise, slot: raise.key, role, probe: { ...probe, actor }, ends: requestEnds(actor, answer) }],
  });

  switch (payload.hook_event_name) {
    case "PermissionRequest": {
      const key = callKey(actor, payload);
      const input = object(payload.tool_input);
      const answer = answered(key);
      if (tool === "AskUserQuestion") return request({ kind: "question", key, ...questionContent(input) }, answer);
      return request({ kind: "approval", key, ...approvalContent(tool, input) }, answer);
    }
    case "Elicitation":
      return request(
        { kind: "question", key: form + fingerprint(payload.message), summary: summarise(payload.message) },
        answered(form),
      );
    case "ElicitationResult":
      return { proofs: [answered(form)] };
    case "Notification":
      if (payload.notification_type === "worker_permission_prompt") return teammateRequest(payload.message, probe);
      if (payload.notification_type === "idle_prompt" && isTeammate(context)) return {};
      return { raises: reminder(payload, probe) };
    case "PreToolUse":
      return { proofs: working, raises: [notice("tool_started", label(payload.tool_use_id), { tool, role })] };
    case "PostToolUse":
    case "PostToolUseFailure":
      return {
        proofs: [answered(callKey(actor, payload)), ...working],
        raises: [notice("tool_done", label(payload.tool_use_id), { tool, role })],
      };
    case "UserPromptSubmit":
      if (text(payload.prompt)?.startsWith("<task-notification>")) return { proofs: ["work", "work:resumed"], turn };
      return {
        turn: isTeammate(context) ? undefined : turn,
        proofs: ["prompt", "work"],
        promptUnless: scheduledMark(payload.prompt),
        raises: [notice("prompt_submitted", fingerprint(payload.prompt))],
      };
    case "Stop":
      return actor || isTeammate(context) ? { proofs: [turnOver(actor)] } : stop(payload, probe, turn);
    case "StopFailure": {
      const failed = failure(payload, text(payload.last_assistant_message) ?? payload.error);
      return { proofs: [turnOver(actor)], raises: actor || isTeammate(context) ? [] : [failed] };
    }
    case "Interrupt":
      return announced("interrupted", "interrupted");
    case "SubagentStart":
      return { raises: [notice("subagent_started", actor, { role })] };
    case "SubagentStop":
      // Compaction and prompt suggestions end as subagents without a type.
      return { proofs: actor ? [turnOver(actor)] : [], raises: role ? [notice("subagent_done", actor, { role })] : [] };
    case "SessionEnd": {
      const onPurpose = ["prompt_input_exit", "clear", "logout", "resume"].includes(payload.reason as string);
      const raises = [notice("session_ended"), ...(headless && !isTeammate(context) ? unreportedFailure(payload) : [])];
      return { proofs: [onPurpose ? "left" : "closed"], raises };
    }
    default:
      return sessionEvent(payload.hook_event_name, payload);
  }
}

/** Names a call by the part of its input that an answer leaves as it was. A request has no id. */
function callKey(actor: string, call: Payload): string {
  const input = object(call.tool_input);
  const core = input.command ?? input.file_path ?? object(list(input.questions)[0]).question ?? input;
  return fingerprint(actor, call.tool_name, call.tool_name === "ExitPlanMode" ? "" : core, input.old_string);
}

function scheduledMark(prompt: unknown): string {
  return `scheduled:${fingerprint(prompt)}`;
}

function stop(payload: Payload, probe: Raise["probe"], turn: Turn): Facts {
  const crons = list(payload.session_crons).slice(0, 100);
  const marks = Object.fromEntries(crons.map((cron) => [scheduledMark(object(cron).prompt), "yes"]));
  const running = list(payload.background_tasks).map(object).filter(({ status }) =>
    (status ?? "running") === "running"
  );
  const has = (...types: unknown[]): boolean => running.some(({ type }) => types.includes(type));
  // Another Stop follows when they have reported back.
  if (has("subagent", "workflow")) return { proofs: [turnOver(), "work"], marks, turn };
  const message = payload.last_assistant_message;
  const shells = running.filter(({ type }) => type === "shell").length || undefined;
  const key = fingerprint(payload.prompt_id, payload.stop_hook_active, message);
  const done = { ...turnEnd("done", key, message), shells, probe };
  if (!has("teammate")) return { proofs: [turnOver()], marks, raises: [done] };
  // A teammate may have begun this turn, with no prompt to tell it from a schedule's tick.
  const leadTranscript = label(payload.transcript_path) ?? "unknown";
  return { proofs: [turnOver(), "work:resumed"], marks, raises: [{ ...done, probe: { ...probe, leadTranscript } }] };
}

function failure(payload: Payload, message: unknown): Raise {
  return turnEnd("failed", `failed:${fingerprint(payload.prompt_id)}`, message);
}

/** `claude -p` does not wait for StopFailure's hook and can kill it, but the transcript has the error by now. */
function unreportedFailure(payload: Payload): Raise[] {
  for (const record of recordsFromEnd(text(payload.transcript_path), ['"assistant"', '"user"'], 1 << 20)) {
    if (record.type !== "assistant" && record.type !== "user") continue;
    if (record.isApiErrorMessage !== true) break;
    return [{ ...failure(payload, object(list(object(record.message).content)[0]).text), once: true }];
  }
  return [];
}
