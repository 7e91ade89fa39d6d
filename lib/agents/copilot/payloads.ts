import { answered, endsOn, turnOver } from "../../model/proofs.ts";
import type { Raise } from "../../model/signal.ts";
import { summarise } from "../../summary/summarise.ts";
import { type Adapter, announced, type Context, type Facts, notice, type SessionFacts } from "../kit/adapter.ts";
import { approvalContent } from "../kit/content.ts";
import { isHeadless, sessionEnded, turnEndBeforeExit } from "../kit/run_mode.ts";
import { fingerprint, label, object, type Payload, text } from "../kit/values.ts";

export const QUESTION_TOOL = "ask_user";
/** What Copilot CLI says to the model by itself: a background agent has ended, or autopilot goes on. */
const OWN_PROMPT = /^(<system_notification>|You have not yet marked the task as complete)/;

/** The mark for a moment at which subagents end without a word: an interrupt, or the end of the process. */
export const SUBAGENTS_GONE = { subagentsGone: "yes" };

/** A subagent has a session of its own, but the person waits in its parent's. */
export const sessionOf = (payload: Payload): string | undefined =>
  label(payload.sessionId === payload.agentId ? payload.parentAgentId : payload.sessionId);

/** Reads a Copilot CLI hook payload. Most do not name their event, so the hook's command line does. */
export const read: Adapter = (payload, context) => {
  // An editor may run the same file of hooks, with payloads of its own.
  if (typeof payload.timestamp !== "number") return undefined;
  const session = sessionOf(payload);
  const folder = `${context.agentHome}/session-state/${session}`;
  // `time` is by Copilot CLI's own clock, as the times in its file are.
  const probe = { folder, time: String(payload.timestamp) };
  const facts = session && interpret(payload, probe, context);
  return facts ? { ...facts, session, folder: label(payload.cwd) } : undefined;
};

type Probe = Record<string, string>;

function interpret(payload: Payload, probe: Probe, context: Context): Omit<SessionFacts, "session"> | undefined {
  const subagent = label(payload.agentId);
  const role = subagent && summarise(payload.agentType);
  const isRunning = (running: boolean): Facts => ({ marks: { [subagentMark(subagent)]: running ? "running" : "" } });
  switch (context.event) {
    case "userPromptSubmitted": {
      if (subagent) return isRunning(true);
      const headless = isHeadless(context);
      const facts: Facts = OWN_PROMPT.test(text(payload.prompt) ?? "")
        ? { proofs: ["work"] }
        : announced("prompt", "prompt_submitted", probe.time);
      return { ...facts, turn: { probe: { ...probe, ...(headless && { headless: "yes" }) } }, headless };
    }
    case "agentStop": {
      if (subagent) return isRunning(false);
      // The reply is not in the payload, and reaches the session's file a moment after this hook has started.
      const done = { ...turnEndBeforeExit("done", probe.time), wordsFollow: true, probe };
      return { proofs: [turnOver()], marks: { stopped: "yes" }, raises: [done], headless: isHeadless(context) };
    }
    case "notification":
      // A headless run says this too, and then refuses by itself.
      return isHeadless(context) ? undefined : dialog(payload, probe);
    case "postToolUse":
    case "postToolUseFailure": {
      const [tool, input] = [label(payload.toolName), object(payload.toolArgs)];
      const key = tool === QUESTION_TOOL ? QUESTION_TOOL : targetKey(input.command ?? input.path ?? input.url);
      return { proofs: [answered(key)], raises: [notice("tool_done", fingerprint(probe.time, input), { tool, role })] };
    }
    case "subagentStart":
      return { ...isRunning(true), raises: [notice("subagent_started", subagent, { role })] };
    case "subagentStop":
      return { ...isRunning(false), raises: [notice("subagent_done", subagent, { role })] };
    case "preCompact":
      // Nothing fires afterwards. Only a person types /compact.
      return { proofs: payload.trigger === "manual" ? ["prompt"] : [], raises: [notice("compacted")] };
    case "sessionStart":
      return { marks: SUBAGENTS_GONE, raises: [notice("session_started")] };
    case "sessionEnd": {
      const { proofs, raises = [] } = sessionEnded(context, payload.reason !== "user_exit");
      const marks = SUBAGENTS_GONE;
      if (payload.reason !== "error") return { proofs, marks, raises };
      const failed = { ...turnEndBeforeExit("failed", "failed"), wordsFollow: true, probe };
      return { proofs: [turnOver(), "closed"], marks, raises: [...raises, failed], headless: isHeadless(context) };
    }
  }
}

/** The mark that is set while a subagent works. */
export const subagentMark = (id: unknown = ""): string => `subagent:${id}`;

/** Names a call by its command, file or address, which is all that a notification says of it. */
export const targetKey = (target: unknown): string => fingerprint(target);

function dialog({ notification_type: type, message }: Payload, probe: Probe): Facts | undefined {
  if (type === "elicitation_dialog") return request({ kind: "question", key: QUESTION_TOOL }, probe);
  if (type !== "permission_prompt") return undefined;
  const [, action, target = message] = /^([^:]*): (.*)$/s.exec(text(message) ?? "") ?? [];
  const content = action === "Edit file"
    ? approvalContent("edit", { path: target })
    : approvalContent(action === "Run command" ? "bash" : undefined);
  return request({ kind: "approval", key: targetKey(target), ...content }, probe);
}

/** The turn's end does not end it: a notification does not say whether it is a background subagent's. */
function request(raise: Omit<Raise, "ends">, probe: Probe): Facts {
  const { key } = raise;
  const ends = endsOn("prompt", "interrupted", "left", "closed", answered(key));
  return { raises: [{ ...raise, slot: key, wordsFollow: true, probe: { ...probe, key }, ends }] };
}
