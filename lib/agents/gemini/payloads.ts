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
  type SessionFacts,
} from "../kit/adapter.ts";
import { approvalContent, questionContent } from "../kit/content.ts";
import { isHeadless, sessionEnded, turnEndBeforeExit } from "../kit/run_mode.ts";
import { fingerprint, label, object, type Payload, text } from "../kit/values.ts";
import { endsInRetractedPrompt, errorMessage, lastMessage, waitingCalls } from "./transcript.ts";

/** No call of a reply runs until all its dialogs are answered, so those that open together are one wait. */
export const DIALOG = "dialog";
/** What AfterAgent has in place of a reply. */
const NO_REPLY = "[no response text]";

/** The tool behind each type of dialog. */
const TOOLS: Record<string, string> = {
  exec: "run_shell_command",
  sandbox_expansion: "run_shell_command",
  edit: "write_file",
  ask_user: "ask_user",
  exit_plan_mode: "exit_plan_mode",
};

export const sessionOf = (payload: Payload): string | undefined => label(payload.session_id);

/** Reads a Gemini CLI hook payload. None has the id of a turn, a call or a subagent. */
export const read: Adapter = (payload, context) => {
  const session = sessionOf(payload);
  const facts = session && interpret(payload, session, context);
  return facts ? { ...facts, session, folder: label(payload.cwd) } : undefined;
};

function interpret(payload: Payload, session: string, context: Context): Omit<SessionFacts, "session"> | undefined {
  const transcript = label(payload.transcript_path) ?? "";
  const moment = fingerprint(payload.timestamp);
  switch (payload.hook_event_name) {
    case "BeforeAgent": {
      const headless = isHeadless(context);
      // It prompts itself after an empty reply.
      const facts: Facts = text(payload.prompt)?.startsWith("[System: ")
        ? { proofs: ["work"] }
        : announced("prompt", "prompt_submitted", moment);
      return { ...facts, turn: { probe: { transcript }, failsIfClosed: headless }, headless };
    }
    case "AfterAgent":
      return { proofs: [turnOver()], ...turnEnded(payload, transcript), headless: isHeadless(context) };
    case "Notification":
      if (payload.notification_type !== "ToolPermission") return undefined;
      return dialog(object(payload.details), transcript, session);
    case "BeforeTool":
    case "AfterTool":
      return toolEvent(payload, moment);
    case "PreCompress":
      // It also fires, as "auto", before every request.
      return payload.trigger === "manual" ? announced("prompt", "compacted") : undefined;
    case "SessionStart":
      return { raises: [notice("session_started")] };
    case "SessionEnd": {
      if (payload.reason === "clear") return announced("left", "session_ended");
      const headless = isHeadless(context);
      const facts = sessionEnded(context, headless);
      if (!endsInRetractedPrompt(transcript)) return facts;
      const failed = { ...turnEndBeforeExit("failed", "failed"), once: true };
      return { proofs: [turnOver(), "closed"], raises: [...facts.raises!, failed], headless };
    }
  }
}

/** AfterAgent is the same after an error, and its `prompt_response` is all that the model said in the turn. */
function turnEnded(payload: Payload, transcript: string): { raises: Raise[]; model?: string } {
  const last = lastMessage(transcript);
  const said = payload.prompt_response === NO_REPLY ? undefined : payload.prompt_response;
  const key = fingerprint(payload.timestamp, said);
  if (last?.type === "error" || (said === undefined && last?.type !== "gemini")) {
    return { raises: [turnEndBeforeExit("failed", key, last?.type === "error" ? errorMessage(last) : undefined)] };
  }
  const reply = last?.type === "gemini" ? text(last.content) : said;
  const probe = { transcript, ...(reply === undefined && { empty: "yes" }) };
  return { raises: [{ ...turnEndBeforeExit("done", key, reply ?? said), probe }], model: label(last?.model) };
}

/** Names a call by what both its dialog and its AfterTool say of it. */
function callKey(tool: unknown, input: Payload): string {
  if (tool === TOOLS.exec) return fingerprint(input.command);
  if (tool === "write_file" || tool === "replace") return fingerprint(text(input.file_path)?.split(/[\\/]/).at(-1));
  return tool === TOOLS.ask_user || tool === TOOLS.exit_plan_mode ? String(tool) : "other";
}

/** The Notification has neither a question's text nor a command's description, but the transcript has. */
function dialog(details: Payload, transcript: string, session: string): Facts {
  const tool = Object.hasOwn(TOOLS, String(details.type)) ? TOOLS[String(details.type)] : undefined;
  const shown = { command: details.command, file_path: details.fileName };
  const key = callKey(tool, shown);
  const { calls, subagents } = waitingCalls(transcript, session);
  const call = calls.find(({ name, args }) => callKey(name, object(args)) === key);
  const asks = tool === TOOLS.ask_user;
  const content: Content = asks
    ? questionContent(call?.args)
    : tool
    ? approvalContent(tool, call?.args ?? shown)
    : approvalContent(label(details.toolName ?? call?.name));
  const raise: Raise = {
    kind: asks ? "question" : "approval",
    key: DIALOG,
    ...content,
    role: summarise(call?.subagent),
    ends: requestEnds("", answered(key), answered(DIALOG)),
  };
  // The next command to start is this one, unless subagents run side by side. This hook's id tells it from older ones.
  const commandAfter = tool === TOOLS.exec && subagents <= 1 ? String(Deno.pid) : "";
  return { proofs: ["work"], marks: { commandAfter }, raises: [raise] };
}

function toolEvent({ hook_event_name, tool_name, tool_input }: Payload, moment: string): Facts {
  const [tool, input] = [label(tool_name), object(tool_input)];
  const isStart = hook_event_name === "BeforeTool";
  const key = fingerprint(moment, tool, input);
  const raises = [notice(isStart ? "tool_started" : "tool_done", key, { tool: withUsualMcpPrefix(tool) })];
  if (tool === "invoke_agent") {
    raises.push(notice(isStart ? "subagent_started" : "subagent_done", key, { role: summarise(input.agent_name) }));
  }
  // The start is before the dialog, and a subagent's calls go on beside another's dialog.
  return { proofs: isStart ? [] : [answered(callKey(tool, input))], raises };
}

/** The tool notices match `mcp__` by default, and Gemini CLI writes `mcp_`. */
function withUsualMcpPrefix(tool: string | undefined): string | undefined {
  return tool?.replace(/^mcp_(?!_)/, "mcp__");
}
