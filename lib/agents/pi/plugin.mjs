// What Beckon listens to in pi. Approvals and questions are the work of other extensions, and pi says only that one of
// their dialogs is open. The tool call that it belongs to tells which it is.
import { contained, forwarder } from "../kit/forwarder.mjs";

/** pi reports dialogs that overlap as one, which has no id. */
const DIALOG = "dialog";

/** The questions in a tool's arguments, in the shapes that pi's own examples use. */
function questionsIn(args) {
  const given = Array.isArray(args?.questions) ? args.questions : args?.question ? [args] : undefined;
  return given?.map((it) => ({ question: it?.question ?? it?.prompt ?? it, options: it?.options }));
}

/** What a dialog asks for, as `[kind, data]`. `calls` are the tool calls that have begun and not ended. */
function requestOf({ kind, title }, calls) {
  // Only an approval can interrupt the start of a call, so any other dialog may belong to an earlier one.
  const isChoice = kind === "select" || kind === "confirm";
  const call = (!isChoice && calls.findLast(({ args }) => questionsIn(args))) || calls.at(-1);
  const questions = questionsIn(call?.args);
  if (questions) return ["question", { questions }];
  // An approval's title quotes the command, which Beckon never sends.
  if (call && (isChoice || kind === "custom")) return ["approval", { toolName: call.toolName, path: call.args?.path }];
  return ["question", { questions: [{ question: title }] }];
}

/** A provider's error comes as its status and its whole body, such as `400: {"message":"No such model"}`. */
function messageIn(error = "") {
  const quoted = /"message"\s*:\s*("(?:[^"\\\n]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")/.exec(error)?.[1];
  return quoted ? JSON.parse(quoted) : error;
}

export function observe(pi, system) {
  let beckon;
  const calls = new Map();

  /** Calls `listener` with the event and its session. */
  function tracked(listener) {
    return contained((event, ctx) => {
      beckon ??= forwarder(system, { headless: !ctx.hasUI });
      const session = beckon.session(ctx.sessionManager.getSessionId());
      listener(event, Object.assign(session, { cwd: ctx.cwd, model: ctx.model?.id, name: pi.getSessionName?.() }));
    });
  }
  const on = (name, listener) => pi.on(name, tracked(listener));

  on("session_start", ({ reason }, session) => reason === "reload" || beckon.send(session, "session/start"));
  on("input", ({ source }, session) => {
    if (source === "extension") return;
    const id = String(system.now());
    if (session.running) beckon.send(session, "user/message", { id });
    else session.prompt = id;
  });
  // Each retry starts and ends the agent again. Only `agent_settled` ends the turn.
  on("agent_start", (_, session) => {
    if (!session.running) beckon.turnStarted(session, session.prompt);
    Object.assign(session, { prompt: undefined, last: undefined });
  });
  on("agent_end", ({ messages }, session) => session.last = messages.findLast(({ role }) => role === "assistant"));
  on("agent_settled", ({ aborted }, session) => {
    const { stopReason, errorMessage, content = [] } = session.last ?? {};
    calls.clear();
    session.reply = content.filter(({ type }) => type === "text").map(({ text }) => text).join("\n");
    if (aborted || stopReason === "aborted") beckon.turnEnded(session, "aborted");
    else if (stopReason === "error") beckon.turnEnded(session, "error", messageIn(errorMessage));
    else beckon.turnEnded(session, "completed");
  });
  on("tool_execution_start", ({ toolCallId, toolName, args }, session) => {
    calls.set(toolCallId, { toolName, args });
    beckon.toolStarted(session, toolCallId, toolName);
  });
  on("tool_execution_end", ({ toolCallId }, session) => {
    calls.delete(toolCallId);
    beckon.toolEnded(session, toolCallId);
  });
  on("ui_prompt_start", (dialog, session) => {
    // Between turns, a dialog is one that the person opened with a command.
    if (!session.running) return;
    const [kind, data] = requestOf(dialog, [...calls.values()]);
    session.dialog = kind;
    beckon.asked(session, kind, { id: DIALOG, ...data });
  });
  on("ui_prompt_end", (_, session) => {
    if (session.dialog) beckon.decided(session, session.dialog, DIALOG);
    session.dialog = undefined;
  });
  on("session_compact", (_, session) => beckon.send(session, "compaction/end"));

  const shutDown = tracked(({ reason }, session) => {
    // The reason is "quit" for a closed terminal too, but /quit leaves the terminal there.
    const left = reason !== "quit" || system.hasTerminal();
    if (reason !== "reload") beckon.sessionEnded(session, left && !beckon.headless);
  });
  pi.on("session_shutdown", (event, ctx) => {
    shutDown(event, ctx);
    return beckon?.lastHooks();
  });
}
