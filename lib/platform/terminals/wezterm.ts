// https://wezterm.org/cli/cli/index.html
import { askIn, succeeds } from "../kit/ask.ts";
import { sharedAnswers } from "../kit/shared.ts";
import { OUT_OF_REACH, type TerminalProgram } from "../kit/view.ts";

/** Otherwise `wezterm cli` starts a server when it finds none. */
const CLI = ["wezterm", "cli", "--no-auto-start"];

const listings = sharedAnswers<string | undefined>(3000);

/** WezTerm. */
export const wezterm: TerminalProgram = {
  name: "WezTerm",
  process: /^wezterm/,
  tab({ env }) {
    const { WEZTERM_PANE: pane, WEZTERM_UNIX_SOCKET: socket = "" } = env;
    if (!pane) return OUT_OF_REACH;
    return {
      async front() {
        const clients = await listings(socket, () => askIn(env, [...CLI, "list-clients", "--format", "json"]));
        const focused = [...(clients ?? "").matchAll(/"focused_pane_id": *(\d+)/g)].map(([, id]) => id);
        return focused.length === 0 || focused.includes(pane) ? "unknown" : "no";
      },
      show: () => succeeds(env, [...CLI, "activate-pane", `--pane-id=${pane}`]),
    };
  },
};
