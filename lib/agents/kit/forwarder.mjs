// The part of Beckon's plugins that starts Beckon's hook. It runs inside the agent's own process, on Node or on Bun,
// so nothing here may throw, print or hold up a turn. forwarded.ts reads what it sends.
import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { homedir } from "node:os";

/** How much is kept of each end of a reply. Its result is at the start, and its closing question at the end. */
const REPLY_ENDS = 16_000;
/** A request that the agent settles by itself is over within this many milliseconds, and then costs no process. */
const SETTLED_BY_ITSELF = 100;
/** The longest that a headless run stays for its last hooks. */
const LAST_HOOKS = 1000;

/** Wraps a listener so that it throws nothing and returns nothing: agents act on both. */
export function contained(listener) {
  return (...args) => {
    try {
      listener(...args);
    } catch {
      // A lost event is better than a failed turn.
    }
  };
}

/** All that a forwarder does outside the agent's process. `command` is the installed hook. */
export function systemOf({ command, noticesFile }) {
  const expanded = (path) => path.replace(/^~/, () => homedir());
  return {
    now: () => Date.now(),
    after: (ms, act) => setTimeout(act, ms),
    cancel: (timer) => clearTimeout(timer),
    /** Starts the hook, and returns a promise of its end. */
    runHook: (message) =>
      new Promise((resolve) => {
        const [program, ...args] = command.map(expanded);
        // The hook cannot ask for its parent: a headless agent may have gone by then. So may the agent's folder.
        const options = { env: { ...process.env, BECKON_AGENT_PID: String(process.pid) }, cwd: homedir() };
        const stdio = ["pipe", "ignore", "ignore"];
        const child = spawn(program, args, { ...options, stdio, detached: true, windowsHide: true });
        // An error that has no listener, such as a missing program, would end the agent.
        child.on("error", resolve).on("exit", resolve).unref();
        child.stdin.on("error", resolve).end(JSON.stringify(message));
      }).catch(() => {}),
    wantsToolNotices() {
      try {
        return /"tool_(started|done)"/.test(readFileSync(expanded(noticesFile), "utf8"));
      } catch {
        // Beckon writes that list as soon as a hook has brought it a notice.
        return true;
      }
    },
    hasTerminal() {
      try {
        closeSync(openSync("/dev/tty", "r+"));
        return true;
      } catch {
        return false;
      }
    },
  };
}

/** Keeps track of an agent's sessions, and tells the hook what happens in them. */
export function forwarder(system, { headless }) {
  const sessions = new Map();
  const hooks = new Set();
  let clock = 0;

  /** A plugin notes here what it learns: `parent`, `role`, `cwd`, `model`, `name`, `reply`, and anything of its own. */
  function session(id) {
    if (!sessions.has(id)) sessions.set(id, { id, calls: new Map(), held: new Map() });
    return sessions.get(id);
  }

  const topOf = (it) => it.parent ? topOf(session(it.parent)) : it;

  /** Hooks run side by side, so only this clock keeps their order, even within one millisecond. */
  function tick() {
    const now = system.now();
    return clock = Math.floor(clock) === now ? clock + 0.001 : now;
  }

  function send(from, type, data = {}, more = {}) {
    const { id, cwd = from.cwd, model, name } = topOf(from);
    const subagent = from.parent && { subagent: from.id, role: from.role };
    const hook = system.runHook({
      type,
      data,
      at: tick(),
      session: id,
      cwd,
      model,
      name,
      headless,
      ...subagent,
      ...more,
    });
    hooks.add(hook);
    hook.then(() => hooks.delete(hook));
  }

  return {
    headless,
    sessions,
    session,
    send,

    /** `prompt` names the person's prompt, if one began the turn and has not been sent by itself. */
    turnStarted(from, prompt = undefined) {
      Object.assign(from, { running: true, reply: undefined });
      send(from, "turn/start", { prompt });
    },

    /** `kind` is `completed`, `aborted`, or anything else for a failure. */
    turnEnded(from, kind, message = undefined) {
      from.running = false;
      from.calls.clear();
      const working = [...sessions.values()].some((other) => other.running && topOf(other) === topOf(from));
      const whole = from.reply ?? "";
      const reply = whole.length > 2 * REPLY_ENDS
        ? `${whole.slice(0, REPLY_ENDS)}\n\n${whole.slice(-REPLY_ENDS)}`
        : whole;
      from.reply = undefined;
      send(from, "turn/end", { reason: { kind, error: { message } } }, { reply, working });
    },

    /** `kind` is `approval` or `question`, and `data.id` names the request. */
    asked(from, kind, data) {
      if (headless) return;
      const at = tick();
      const release = contained(() => {
        from.held.delete(data.id);
        send(from, `${kind}/asked`, data, { at });
      });
      from.held.set(data.id, system.after(SETTLED_BY_ITSELF, release));
    },

    decided(from, kind, id) {
      system.cancel(from.held.get(id));
      if (!from.held.delete(id) && !headless) send(from, `${kind}/decided`, { id });
    },

    toolStarted(from, callId, name) {
      if (!system.wantsToolNotices()) return;
      from.calls.set(callId, name);
      send(from, "tool/call", { callId, name });
    },

    toolEnded(from, callId) {
      if (from.calls.has(callId)) send(from, "tool/result", { callId, name: from.calls.get(callId) });
      from.calls.delete(callId);
    },

    /** `left` says that the person ended it on purpose, and so has seen what it showed. */
    sessionEnded(from, left = false) {
      if (!from.parent) send(from, "session/end", { left });
      sessions.delete(from.id);
    },

    /** A hook finds out who started a headless run from its process, which therefore must not exit before then. */
    lastHooks() {
      if (!headless) return Promise.resolve();
      return new Promise((resolve) => {
        const timer = system.after(LAST_HOOKS, resolve);
        Promise.all(hooks).then(() => resolve(system.cancel(timer)));
      });
    },
  };
}
