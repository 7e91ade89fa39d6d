import { readIfThere, removeIfThere, writeAtomic } from "../../base/files.ts";
import { statePath } from "../../base/state_names.ts";
import { turnOver } from "../../model/proofs.ts";
import type { Raise } from "../../model/signal.ts";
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
import { fingerprint, label, object, type Payload, text } from "../kit/values.ts";
import { approvalContent, questionContent } from "../kit/content.ts";

export function sessionOf(payload: Payload): string | undefined {
  return label(payload.session_id ?? payload.sessionId);
}

/** Reads a Reasonix hook payload, in its Claude-shaped or its native format. */
export const read: Adapter = (payload, context) => {
  const session = sessionOf(payload);
  if (!session) return undefined;
  const event = payload.hook_event_name ?? payload.event;
  const folder = label(payload.cwd);
  if (event === "SessionStart" || event === "UserPromptSubmit") {
    writeAtomic(linkFile(context), JSON.stringify({ session, folder }));
  } else if (event === "SessionEnd" && linkedSession(context)?.session === session) removeIfThere(linkFile(context));
  const facts = interpret(event, payload, context);
  const headless = facts?.turn && isRun(context);
  return facts && { ...facts, session, folder, headless };
};

/** The sidecar is never told the session's id. It shares its parent with the hooks, which leave the id here. */
export function linkedSession(context: Context): { session: string; folder?: string } | undefined {
  const link = object(readIfThere(linkFile(context)));
  const session = text(link.session);
  return session ? { session, folder: text(link.folder) } : undefined;
}

function linkFile({ stateFolder, pid }: Context): string {
  return `${statePath(stateFolder, "links")}/${pid()}`;
}

/** Reasonix shows one dialog at a time, so any answer is the answer, and a new dialog replaces the last. */
export function dialog(raise: Omit<Raise, "ends">): Facts {
  return { proofs: ["work"], raises: [{ ...raise, slot: "dialog", ends: requestEnds("", "answered") }] };
}

/** A call of the `ask` tool. */
export function question(input: unknown): Facts {
  const content = questionContent(input);
  return dialog({ kind: "question", key: fingerprint(content.summary), ...content });
}

function isRun({ commandLine }: Context): boolean {
  return commandLine()?.[1] === "run";
}

function interpret(event: unknown, payload: Payload, context: Context): Facts | undefined {
  switch (event) {
    case "Notification": {
      if ((payload.notification_type ?? payload.notificationType) !== "permission_prompt") return {};
      // After the tool's name comes the raw command, or a file's contents.
      const tool = /^approval needed: ([\w.:-]{1,100})/.exec(text(payload.message) ?? "")?.[1];
      return dialog({ kind: "approval", key: fingerprint(payload.message), ...approvalContent(tool) });
    }
    case "UserPromptSubmit":
      return { ...announced("prompt", "prompt_submitted", fingerprint(payload.prompt)), turn: {} };
    case "Stop":
    case "StopFailure":
      return turnEnded(event === "StopFailure", payload, context);
    case "SubagentStop":
      return { raises: [notice("subagent_done")] };
    case "PreCompact":
      // Nothing fires afterwards.
      return { ...sessionEvent(event, payload), raises: [notice("compacted")] };
    case "SessionStart":
      return sessionEvent(event, payload);
    case "SessionEnd": {
      // `exit`, a closed terminal and the end of `reasonix run` all give "other".
      const onPurpose = payload.reason === "new" || payload.reason === "clear" ||
        (context.hasTerminal() && !isRun(context));
      return announced(onPurpose ? "left" : "closed", "session_ended");
    }
  }
}

/** The native format follows StopFailure with a Stop that repeats the error. */
function turnEnded(failed: boolean, payload: Payload, { agentHome, pid }: Context): Facts {
  if (payload.is_interrupt === true || payload.isInterrupt === true) return announced("interrupted", "interrupted");
  const error = text(payload.error);
  const message = error ?? payload.last_assistant_message ?? payload.lastAssistantText;
  const project = label(payload.cwd)?.replace(/[\\/:]/g, "-");
  const probe = { subagents: `${agentHome}/projects/${project}/sessions/subagents`, pid: String(pid()) };
  const end = turnEnd(failed || error ? "failed" : "done", fingerprint(message), message);
  return { proofs: [turnOver()], raises: [{ ...end, probe }] };
}
