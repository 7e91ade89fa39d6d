// What Beckon listens to in OpenCode, and in Kilo, which has the same plugin interface. A hook that throws fails the
// prompt. `session.idle` follows every kind of ending, so the events before it have to tell which one it was.
import { contained, forwarder } from "../kit/forwarder.mjs";

/** A rate limit is retried for as long as it lasts. A wait of this length is worth an alert. */
const LONG_WAIT = 5 * 60_000;
/** Kilo goes idle as soon as it offers a next step. The text of its answer follows within this many milliseconds. */
const TEXT_AFTER_SUGGESTION = 500;
/** The title of a session that has not been given one yet. */
const UNTITLED = /^(New|Child) session - \d{4}-/;

export function observe({ directory }, system, argv = process.argv) {
  const words = argv.slice(2);
  const headless = words.includes("run") && !words.includes("-i") && !words.includes("--interactive");
  // The full-screen interface runs plugins in a worker. A server has no person of its own.
  const inWindow = /worker\.[jt]s$/.test(argv[1]);
  const beckon = forwarder(system, { headless });
  const track = (id) => Object.assign(beckon.session(id), { cwd: directory });

  /** It comes before every step of a turn, so whatever went wrong earlier did not end the turn. */
  function onBusy(session) {
    if (session.stalled) beckon.send(session, "turn/resumed");
    Object.assign(session, { error: undefined, refused: undefined, stalled: false, suggests: false });
    if (session.running) return;
    beckon.turnStarted(session, session.prompt);
    Object.assign(session, { prompt: undefined, replied: false });
  }

  function onIdle(session) {
    const { running, error, refused, replied, suggests } = session;
    if (!running) return;
    if (suggests && !error) {
      const finish = () => session.running && session.suggests && beckon.turnEnded(session, "completed");
      return system.after(TEXT_AFTER_SUGGESTION, contained(finish));
    }
    if (error?.name === "MessageAbortedError") return beckon.turnEnded(session, "aborted");
    if (error) return beckon.turnEnded(session, "error", error.data?.message ?? error.name);
    // Nobody is there to ask, so the run refuses the request itself and stops with its task undone.
    if (refused && headless) return beckon.turnEnded(session, "error", "It stopped at a step that needs approval.");
    beckon.turnEnded(session, replied && !refused ? "completed" : "aborted");
  }

  function onMessage(session, { role, summary, finish, structured, modelID }) {
    if (role !== "assistant") return;
    // A summary is the model's work on a compaction, and no reply.
    session.compacting = summary === true;
    if (session.compacting) return;
    session.model = modelID;
    if (finish) session.replied = finish !== "tool-calls" || structured !== undefined;
  }

  function onEvent(type, data) {
    const session = track(data.sessionID);
    switch (type) {
      case "session.created":
      case "session.updated": {
        const { parentID, agent, title } = data.info;
        Object.assign(session, { parent: parentID, role: agent, name: UNTITLED.test(title) ? undefined : title });
        if (type === "session.created" && !parentID) beckon.send(session, "session/start");
        return;
      }
      case "session.status": {
        const { type, message, next } = data.status;
        if (type === "busy") return onBusy(session);
        session.stalled = type === "retry" && next - system.now() >= LONG_WAIT;
        return session.stalled && beckon.send(session, "turn/stalled", { message, until: next });
      }
      case "session.error":
        session.error = data.error ?? { name: "Unknown error" };
        return;
      case "session.idle":
        return onIdle(session);
      case "message.updated":
        return onMessage(session, data.info);
      case "message.part.updated": {
        const { type, text, time, synthetic } = data.part;
        if (type !== "text" || !time?.end || synthetic || session.compacting) return;
        return Object.assign(session, { reply: text, replied: true });
      }
      case "permission.asked": {
        const { description, command, filepath: filePath } = data.metadata ?? {};
        const words = { description: description === command ? undefined : description, filePath };
        return beckon.asked(session, "approval", { id: data.id, toolName: data.permission, ...words });
      }
      case "permission.replied":
        session.refused ||= data.reply === "reject";
        return beckon.decided(session, "approval", data.requestID);
      case "question.asked":
        return beckon.asked(session, "question", { id: data.id, questions: data.questions });
      case "question.replied":
      case "question.rejected":
        session.refused ||= type === "question.rejected";
        return beckon.decided(session, "question", data.requestID);
      case "session.compacted":
        return beckon.send(session, "compaction/end");
      case "session.deleted":
        return beckon.sessionEnded(session, true);
    }
  }

  function onPrompt({ sessionID }, { message, parts = [] } = {}) {
    const session = track(sessionID);
    // The result of a background subagent comes as a prompt that nobody typed.
    if (session.parent || (parts.length > 0 && parts.every(({ synthetic }) => synthetic))) return;
    const id = message?.id ?? sessionID;
    if (session.running) beckon.send(session, "user/message", { id });
    else session.prompt = id;
  }

  function onTool({ sessionID, callID, tool }) {
    const session = track(sessionID);
    session.suggests ||= tool === "suggest";
    beckon.toolStarted(session, callID, tool);
  }

  const hook = (listener) => (...args) => Promise.resolve(contained(listener)(...args));
  return {
    event: hook(({ event: { type, properties } }) => properties?.sessionID && onEvent(type, properties)),
    "chat.message": hook(onPrompt),
    "tool.execute.before": hook(onTool),
    "tool.execute.after": hook(({ sessionID, callID }) => beckon.toolEnded(track(sessionID), callID)),
    dispose() {
      // It follows /exit and a closed terminal alike, but only /exit leaves the terminal there.
      const left = inWindow && system.hasTerminal();
      beckon.sessions.forEach(contained((session) => beckon.sessionEnded(session, left)));
      return beckon.lastHooks();
    },
  };
}
