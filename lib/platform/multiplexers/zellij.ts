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
  const listing = await listings(session, () => askIn(env, [...action, "list-clients"]));
  const focused: string[] = listing?.match(/\b(terminal|plugin)_\d+/g) ?? [];
  // Zellij does not say which process a client is, so one is followed only when there is no other.
  const [client, other] = await processesNamed(/^zellij$/);
  const isDetached = listing !== undefined && focused.length === 0;
  return {
    name: `Zellij ${session}, pane ${id}`,
    attach: ["zellij", "attach", session],
    clients: isDetached ? [] : [{
      terminal: client && !other ? await terminalOfProcess(client) : undefined,
      front: () => listing === undefined || focused.includes(pane) ? "unknown" : "no",
      // Zellij calls it an error to choose the pane that has the focus.
      show: async () => await succeeds(env, [...action, "focus-pane-id", pane]) || focused.includes(pane),
    }],
  };
};
