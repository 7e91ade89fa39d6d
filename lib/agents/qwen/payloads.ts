import { readIfThere } from "../../base/files.ts";
import type { Content } from "../../model/content.ts";
import { answered, turnOver } from "../../model/proofs.ts";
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
  type SessionFacts,
} from "../kit/adapter.ts";
import { approvalContent, questionContent } from "../kit/content.ts";
import { isDriven, isHeadless, sessionEnded, turnEndBeforeExit } from "../kit/run_mode.ts";
import { fingerprint, label, list, object, type Payload, text } from "../kit/values.ts";

const QUESTION_TOOL = "ask_user_question";

export const sessionOf = (payload: Payload): string | undefined => label(payload.session_id);

/** Reads a Qwen Code hook payload. */
export const read: Adapter = (payload, context) => {
  const session = sessionOf(payload);
  const facts = session && interpret(payload, context);
  if (!facts) return undefined;
  return { ...facts, session, folder: label(payload.cwd), model: label(payload.model) };
};

function interpret(payload: Payload, context: Context): Omit<SessionFacts, "session"> | undefined {
  const actor = label(payload.agent_id) ?? "";
  // Only a subagent's start and stop have its type. Its id is the type and then a call's id.
  const role = actor ? summarise(payload.agent_type ?? actor.replace(/-[^-]*$/, "")) : undefined;
  const tool = label(payload.tool_name);
  const dialogsAnswered = answered(dialogKey(actor));

  switch (payload.hook_event_name) {
    case "PermissionRequest":
      return dialog(actor, tool, { ...contentOf(tool, payload.tool_input), role });
    case "Notification": {
      // This comes whenever the input box is back, and is all that follows a denial or an interrupt.
      if (payload.notification_type === "idle_prompt") return { proofs: [turnOver()] };
      if (payload.notification_type !== "permission_prompt") return undefined;
      const named = /permission to use ([\w.:-]{1,100})/.exec(text(payload.message) ?? "")?.[1];
      return dialog(actor, named, { ...contentOf(named), role, probe: { shown: "yes" } });
    }
    // It comes after the approval, when the call starts.
    case "PreToolUse":
      return {
        proofs: [dialogsAnswered],
        raises: [notice("tool_started", label(payload.tool_use_id), { tool, role })],
      };
    case "PostToolBatch": {
      const done = (call: Payload): Raise =>
        notice("tool_done", label(call.tool_use_id), { tool: label(call.tool_name), role });
      return { proofs: [dialogsAnswered], raises: list(payload.tool_calls).slice(0, 100).map(object).map(done) };
    }
    case "UserPromptSubmit":
      if (actor) return undefined;
      // It also fires, without a prompt, when the results of tools go to the model.
      if (!text(payload.submitted_prompt) && !text(payload.prompt)) return { proofs: [dialogsAnswered, "work"] };
      return {
        ...announced("prompt", "prompt_submitted", fingerprint(payload.prompt_id, payload.prompt)),
        marks: { transcript: label(payload.transcript_path) ?? "" },
        turn: {},
        headless: runsHeadless(context),
      };
    case "Stop":
      return actor ? { proofs: [turnOver(actor)] } : { ...stop(payload), headless: runsHeadless(context) };
    case "StopFailure": {
      if (actor) return { proofs: [turnOver(actor)] };
      const message = text(payload.error_details) ?? text(payload.last_assistant_message) ?? payload.error;
      return { ...failure(payload.prompt_id, message), pid: interfacePid(payload) };
    }
    case "SubagentStart":
      return { raises: [notice("subagent_started", actor, { role })] };
    case "SubagentStop":
      return actor ? { proofs: [turnOver(actor)], raises: [notice("subagent_done", actor, { role })] } : undefined;
    case "SessionEnd":
      // A headless run has no SessionEnd.
      return payload.reason === "clear" ? announced("left", "session_ended") : sessionEnded(context, false);
    default:
      return sessionEvent(payload.hook_event_name, payload);
  }
}

function contentOf(tool: string | undefined, input?: unknown): Content {
  return tool === QUESTION_TOOL ? questionContent(input) : approvalContent(tool, input);
}

/** No call of a reply runs until all its dialogs are answered, so together they are one wait. */
function dialogKey(actor: string): string {
  return `dialog:${actor}`;
}

function dialog(actor: string, tool: string | undefined, details: Content & Pick<Raise, "probe">): Facts {
  const key = dialogKey(actor);
  const kind = tool === QUESTION_TOOL ? "question" : "approval";
  const raise: Raise = { kind, key, slot: key, ...details, ends: requestEnds(actor, answered(key)) };
  return { proofs: actor ? [] : ["work"], raises: [raise] };
}

function stop({ background_tasks, prompt_id, stop_hook_active, last_assistant_message: reply }: Payload): Facts {
  // Another Stop follows when the subagent has reported back.
  if (list(background_tasks).some((task) => object(task).status === "running")) return { proofs: [turnOver(), "work"] };
  const done = turnEndBeforeExit("done", fingerprint(prompt_id, stop_hook_active, reply), reply);
  return { proofs: [turnOver()], raises: [done] };
}

/** The turn that a prompt began has ended in an error. */
export function failure(promptId: unknown, message: unknown): Facts {
  return { proofs: [turnOver()], raises: [turnEndBeforeExit("failed", `failed:${fingerprint(promptId)}`, message)] };
}

/** A prompt without any flag runs headless too. Only a process with an interface lists itself under `sessions`. */
function runsHeadless(context: Context): boolean {
  if (isHeadless(context)) return true;
  if (isDriven(context) || context.commandLine() === undefined) return false;
  return readIfThere(`${context.agentHome}/sessions/${context.pid()}.json`) === undefined;
}

/** StopFailure's hook is started by a helper that outlives Qwen Code, and has no terminal. */
function interfacePid({ transcript_path }: Payload): number | undefined {
  const path = text(transcript_path)?.replace(/\.jsonl$/, ".runtime.json");
  return Number(object(path && readIfThere(path)).pid) || undefined;
}
