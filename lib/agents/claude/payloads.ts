import { answered, type Proof, turnOver } from "../../model/proofs.ts";
import type { Raise } from "../../model/signal.ts";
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

export function sessionOf(payload: Payload): string | undefined {
  return label(payload.session_id);
}

/** Reads a Claude Code hook payload. */
export const read: Adapter = (payload, context) => {
  const session = sessionOf(payload);
  // Cursor and VS Code run the hooks in Claude's settings with payloads of their own.
  const foreign = "cursor_version" in payload || "conversation_id" in payload ||
    ("timestamp" in payload && !("prompt_id" in payload));
  const facts = session && !foreign && interpret(payload, context);
  if (!facts) return undefined;
  const name = summarise(payload.session_title);
  return {
    ...facts,
    ...(name && { marks: { ...facts.marks, name } }),
    session,
    // The payload's cwd follows the agent's `cd`.
    folder: context.env("CLAUDE_PROJECT_DIR") ?? label(payload.cwd),
    model: label(payload.model),
  };
};

function interpret(payload: Payload, { env, agentHome }: Context): Facts | undefined {
  const actor = label(payload.agent_id) ?? "";
  const role = actor ? summarise(payload.agent_type) : undefined;
  const pid = env("CLAUDE_PID");
  const headless = env("CLAUDE_CODE_SESSION_ATTENDED") === "0";
  const probe = { folder: agentHome, ...(pid && { pid }), ...(headless && { headless: "yes" }) };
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
      if (text(payload.prompt)?.startsWith("<task-notification>")) return { proofs: ["work"] };
      return {
        proofs: ["prompt", "work"],
        promptUnless: scheduledMark(payload.prompt),
        raises: [notice("prompt_submitted", fingerprint(payload.prompt))],
      };
    case "Stop":
      return actor ? { proofs: [turnOver(actor)] } : stop(payload, probe);
    case "StopFailure": {
      const failed = failure(payload, text(payload.last_assistant_message) ?? payload.error);
      return { proofs: [turnOver(actor)], raises: actor ? [] : [failed] };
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
      const raises = [notice("session_ended"), ...(headless ? unreportedFailure(payload) : [])];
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

function stop(payload: Payload, probe: Raise["probe"]): Facts {
  const crons = list(payload.session_crons).slice(0, 100);
  const marks = Object.fromEntries(crons.map((cron) => [scheduledMark(object(cron).prompt), "yes"]));
  const running = list(payload.background_tasks).map(object).filter(({ status }) =>
    (status ?? "running") === "running"
  );
  // Another Stop follows when the subagent has reported back.
  if (running.some(({ type }) => type === "subagent")) return { proofs: [turnOver(), "work"], marks };
  const message = payload.last_assistant_message;
  const shells = running.filter(({ type }) => type === "shell").length || undefined;
  const key = fingerprint(payload.prompt_id, payload.stop_hook_active, message);
  return { proofs: [turnOver()], marks, raises: [{ ...turnEnd("done", key, message), shells, probe }] };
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

/** A Notification repeats a dialog 6 s late or a Stop 60 s late, and names neither the tool nor the subagent. */
function reminder(payload: Payload, probe: Raise["probe"]): Raise[] {
  const summary = summarise(payload.message);
  const dialog = (kind: Raise["kind"]): Raise[] => [{
    kind,
    key: `reminder:${kind}`,
    echoes: ["approval", "question"],
    summary,
    ends: requestEnds(),
    probe: { ...probe, shown: "yes" },
  }];
  // Versions before notification_type have only the text.
  const untyped = /needs your permission/.test(summary ?? "")
    ? "permission_prompt"
    : /waiting for your input/.test(summary ?? "") && "idle_prompt";
  switch (payload.notification_type ?? untyped) {
    case "permission_prompt":
      return dialog("approval");
    case "elicitation_dialog":
    case "elicitation_url_dialog":
    case "agent_needs_input":
      return dialog("question");
    case "idle_prompt":
      return [{ ...turnEnd("idle", "idle"), echoes: ["done", "failed", "idle", "approval", "question"] }];
    default:
      return [];
  }
}
