// An agent's full-screen interface in a tmux pane.
import { sleep, until } from "../../support/sandbox.ts";
import { tmux } from "./tmux.ts";

/** A command as a person runs it: from a shell in `folder`, which is still there afterwards. */
export function inShell(command, folder = ".") {
  return ["sh", "-c", 'cd "$0"; "$@"; echo "The agent has gone"; exec cat', folder, ...command];
}

/** Returns a function that opens an agent's window, and waits for `ready` to show. All share a server, in `stack`. */
export function windows(box, stack, ready) {
  let server;
  return async (command) => {
    server ??= stack.use(await tmux(box));
    const pane = await server.open(command);
    await pane.waitFor(ready);
    return {
      ...pane,
      server,
      /** The id of the agent's process, in a window that was opened with `inShell`. */
      async agentPid() {
        const { stdout } = await box.run(["ps", "-o", "pid=,comm=", "-s", await pane.show("#{pane_pid}")]);
        // npm's wrapper, where there is one, comes between the shell and the agent.
        return parseInt(stdout.split("\n").find((line) => !/ (sh|node|MainThread)$/.test(line)));
      },
      /** Waits for a dialog, and presses a key until it has gone: a dialog ignores keys just after it appears. */
      async choose(key, dialog) {
        await pane.waitFor(dialog);
        await until(`"${dialog}" to be answered`, async () => {
          await pane.press(key);
          await sleep(500);
          return !(await pane.screen()).includes(dialog);
        });
      },
      /** Types a prompt and sends it. */
      async submit(text) {
        await pane.type(text);
        await pane.waitFor(text);
        // An Enter that comes hard on the text is taken for part of a paste.
        await sleep(400);
        await pane.press("Enter");
      },
    };
  };
}
