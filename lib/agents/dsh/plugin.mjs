// Beckon's plugin for dsh. It runs in dsh's own Node process and forwards a few events to Beckon's hook.
// dsh does not contain a plugin's errors, so nothing here may throw.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";

export const name = "beckon";

/** The tools that wait for the person. */
const ASKING = new Set(["ask_user_question", "exit_plan_mode"]);
const MAX_REPLY = 65536;

export function apply(ctx, config) {
  const sessions = new Map();
  let clock = 0;

  function track({ id, header = {} }) {
    if (!sessions.has(id)) {
      const parent = header.origin === "subagent" ? header.parentSession : undefined;
      const top = parent ? sessions.get(parent)?.top ?? parent : id;
      sessions.set(id, { top, subagent: parent && id, cwd: header.cwd, calls: new Map() });
    }
    return sessions.get(id);
  }

  function forward({ top, subagent, cwd, model }, type, data, more) {
    // Events of one millisecond keep their order.
    const now = Date.now();
    const at = clock = Math.floor(clock) === now ? clock + 0.001 : now;
    const [program, ...args] = config.command;
    const child = spawn(program, args, { detached: true, windowsHide: true, stdio: ["pipe", "ignore", "ignore"] });
    // A missing program would otherwise end the whole server.
    child.on("error", () => {});
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify({ type, data, at, session: top, subagent, cwd, model, ...more }));
    child.unref();
  }

  function onEvent(session, { type, data }) {
    switch (type) {
      case "assistant/message": {
        const text = data.message.content.filter((block) => block.type === "text").map((block) => block.text);
        session.reply = text.join("\n").slice(0, MAX_REPLY);
        session.model = data.message.source?.model;
        return;
      }
      case "user/message":
        if (data.source?.kind === "user" && !session.subagent) forward(session, type, { id: data.id });
        return;
      case "tool/call":
        if (!ASKING.has(data.name) && !wantsToolNotices(config.command)) return;
        session.calls.set(data.callId, data.name);
        return forward(session, type, { ...data, arguments: data.name === "ask_user_question" ? data.arguments : "" });
      case "tool/result": {
        const { callId } = data.message.source;
        if (session.calls.has(callId)) forward(session, type, { callId, name: session.calls.get(callId) });
        return session.calls.delete(callId);
      }
      case "turn/start":
        Object.assign(session, { running: true, reply: undefined });
        return forward(session, type, data);
      case "turn/end": {
        session.running = false;
        const working = [...sessions.values()].some(({ top, running }) => running && top === session.top);
        return forward(session, type, data, { reply: session.reply, working });
      }
      case "approval/asked":
      case "approval/decided":
      case "compaction/end":
        return forward(session, type, type === "compaction/end" ? {} : data);
    }
  }

  function end(id) {
    const session = sessions.get(id);
    sessions.delete(id);
    if (session && !session.subagent) forward(session, "session/end");
  }

  const on = (event, listener) => ctx.on(event, contained(listener));
  on("session/event", (session, event) => onEvent(track(session), event));
  on("agent/session-start", ({ agent }) => {
    const session = track(agent.session);
    if (!session.subagent) forward(session, "session/start");
  });
  on("agent/status", ({ agent, status }) => {
    const session = track(agent.session);
    // A turn that is cancelled during a model call gets no turn/end (0.1.0-rc.8).
    if (status === "idle" && session.running) {
      onEvent(session, { type: "turn/end", data: { reason: { kind: "aborted" } } });
    }
  });
  on("agent/disposed", ({ agent }) => end(agent.id));
  ctx.effect(() => contained(() => [...sessions.keys()].forEach(end)));
}

function contained(listener) {
  return (...args) => {
    try {
      listener(...args);
    } catch {
      // A lost event is better than a failed turn.
    }
  };
}

/** Spares a process for each tool call, unless Beckon's list of the notices that are on has a tool's. */
function wantsToolNotices(command) {
  try {
    return /"tool_(started|done)"/.test(readFileSync(`${command[command.indexOf("--state-dir") + 1]}/notices.json`));
  } catch {
    return true;
  }
}
