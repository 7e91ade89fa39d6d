// https://zellij.dev/documentation/cli-actions
import { askIn, succeeds } from "../kit/ask.ts";
import { ownerOf, processesNamed, terminalOfProcess } from "../kit/process.ts";
import { sharedAnswers } from "../kit/shared.ts";
import type { Multiplexer } from "../kit/view.ts";

/** One listing takes Zellij 80 ms. */
const listings = sharedAnswers<string | undefined>(5000);

/** Zellij. Choosing a pane needs 0.44.1. */
export const zellij: Multiplexer = async (terminal) => {
  const { env } = terminal;
  const { ZELLIJ_SESSION_NAME: session, ZELLIJ_PANE_ID: id } = env;
  if (!session || !id || (await ownerOf(terminal))?.name !== "zellij") return undefined;
  const action = ["zellij", `--session=${session}`, "action"];
  const pane = `terminal_${id}`;
  // Zellij does not say which process a client is, so one is followed only when there is no other.
  const clients = await processesNamed(/^zellij$/);
  return {
    name: `Zellij ${session}, pane ${id}`,
    attach: ["zellij", "attach", session],
    clients: clients.length === 0 ? [] : [{
      terminal: clients.length === 1 ? await terminalOfProcess(clients[0]) : undefined,
      async front() {
        const listing = await listings(session, () => askIn(env, [...action, "list-clients"]));
        return listing === undefined || listing.split(/\s+/).includes(pane) ? "unknown" : "no";
      },
      show: () => succeeds(env, [...action, "focus-pane-id", pane]),
    }],
  };
};
