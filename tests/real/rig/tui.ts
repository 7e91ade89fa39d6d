// An agent's full-screen interface in a tmux pane.
import { sleep } from "../../support/sandbox.ts";
import { tmux } from "./tmux.ts";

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
