// What Beckon listens to in dsh, which lets a plugin's error fail the turn.
import { contained, forwarder } from "../kit/forwarder.mjs";

/** The tools that wait for the person, and what each asks for. */
const ASKING = new Map([["ask_user_question", "question"], ["exit_plan_mode", "approval"]]);

export function observe(ctx, system, argv = process.argv) {
  const headless = /--profile[ =](\S+)/.exec(argv.join(" "))?.[1] === "headless" && argv[2] !== "web";
  const beckon = forwarder(system, { headless });

  function track({ id, header = {} }) {
    const parent = header.origin === "subagent" ? header.parentSession : undefined;
    const session = Object.assign(beckon.session(id), { parent, cwd: header.cwd });
    session.asking ??= new Map();
    return session;
  }

  function onEvent(session, { type, data }) {
    switch (type) {
      case "assistant/message":
        session.reply = data.message.content.filter(({ type }) => type === "text").map(({ text }) => text).join("\n");
        session.model = data.message.source?.model;
        return;
      case "session/title":
        // The fallback is the first words of the prompt, which Beckon never stores.
        if (data.source.kind !== "fallback") session.name = data.title;
        return;
      case "user/message":
        if (data.source?.kind === "user" && !session.parent) beckon.send(session, type, { id: data.id });
        return;
      case "tool/call": {
        beckon.toolStarted(session, data.callId, data.name);
        const kind = ASKING.get(data.name);
        if (!kind) return;
        session.asking.set(data.callId, kind);
        const questions = kind === "question" ? JSON.parse(data.arguments).questions : undefined;
        return beckon.asked(session, kind, { id: data.callId, toolName: data.name, questions });
      }
      case "tool/result": {
        const { callId } = data.message.source;
        if (session.asking.has(callId)) beckon.decided(session, session.asking.get(callId), callId);
        session.asking.delete(callId);
        return beckon.toolEnded(session, callId);
      }
      case "approval/asked":
        return beckon.asked(session, "approval", { id: data.id, toolName: data.toolName, description: data.reason });
      case "approval/decided":
        return beckon.decided(session, "approval", data.id);
      case "turn/start":
        return beckon.turnStarted(session);
      case "turn/end":
        return beckon.turnEnded(session, data.reason.kind, data.reason.error?.message);
      case "compaction/end":
        return beckon.send(session, type);
    }
  }

  const on = (event, listener) => ctx.on(event, contained(listener));
  on("session/event", (session, event) => onEvent(track(session), event));
  on("agent/session-start", ({ agent }) => {
    const session = track(agent.session);
    if (!session.parent) beckon.send(session, "session/start");
  });
  on("agent/status", ({ agent, status }) => {
    const session = track(agent.session);
    // A turn that is cancelled during a model call gets no turn/end (0.1.0-rc.8).
    if (status === "idle" && session.running) beckon.turnEnded(session, "aborted");
  });
  on("agent/disposed", ({ agent }) => beckon.sessions.has(agent.id) && beckon.sessionEnded(beckon.session(agent.id)));
  ctx.effect(() => () => {
    beckon.sessions.forEach(contained((session) => beckon.sessionEnded(session)));
    return beckon.lastHooks();
  });
}
