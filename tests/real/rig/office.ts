// The installed Beckon on a desktop with tmux, where shell scripts play agents that hand its hook what they are given.
import { shellLine } from "../../../lib/base/shell.ts";
import { install, installedBeckon, installedHook } from "../../install/installed.ts";
import { sandbox, until } from "../../support/sandbox.ts";
import { desktop } from "./desktop.ts";
import { owning } from "./service.ts";
import { tmux } from "./tmux.ts";
import { windowManager } from "./window_manager.ts";

/** Sets it all up. `options` go to the desktop. Use with `await using`. */
export async function office(config, options = {}) {
  await using stack = new AsyncDisposableStack();
  const screen = stack.use(await desktop(options));
  const box = stack.use(sandbox(config));
  const person = stack.use(await windowManager(box, screen));
  await install(box, "claude");
  const server = stack.use(await tmux(box));
  const hook = shellLine(installedHook(box, "claude"));
  const script = box.write("agent.sh", `export CLAUDE_PID=$$\nwhile read file; do ${hook} < "$file"; done\n`);

  return owning(stack, {
    box,
    screen,
    person,
    server,
    beckon: (...args) => box.run([...installedBeckon(box, "claude"), ...args]),
    /** Opens an agent in a tmux session of its own. All are in one folder. */
    async agent() {
      const pane = await server.open(["sh", script]);
      return {
        ...pane,
        attach: [...server.program, "attach-session", "-t", pane.id],
        /** Fires a hook, and returns the id of the alert that it raises once its first message is out. */
        async raise(payload) {
          const known = new Set(box.history().map(({ id }) => id));
          await pane.type(`${box.write(`payload-${crypto.randomUUID()}`, { ...payload, cwd: box.project })}\n`);
          const isSent = ({ type, id, session }) => type === "sent" && session === payload.session_id && !known.has(id);
          return (await until("the alert to be sent", () => box.history().find(isSent))).id;
        },
        /** Whether a client shows this pane. */
        isShown: async () => (await server.command("list-clients", "-F", "#{pane_id}")).split("\n").includes(pane.id),
      };
    },
  });
}
