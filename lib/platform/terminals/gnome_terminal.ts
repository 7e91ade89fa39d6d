import { askBus } from "../kit/bus.ts";
import type { TerminalProgram } from "../kit/view.ts";
import { onlyTab } from "./plain.ts";

const SEARCH = { path: "/org/gnome/Terminal/SearchProvider", interface: "org.gnome.Shell.SearchProvider2" };

/** GNOME Terminal. It does not say which tab is in front, but chooses one as it would for a result of a search. */
export const gnomeTerminal: TerminalProgram = {
  name: "GNOME Terminal",
  process: /^gnome-terminal/,
  tab({ env }, owner) {
    const alone = onlyTab(owner);
    const destination = env.GNOME_TERMINAL_SERVICE;
    const id = env.GNOME_TERMINAL_SCREEN?.split("/").at(-1)?.replaceAll("_", "-");
    if (!destination || !id) return alone;
    return {
      front: alone.front,
      show: async () =>
        await askBus(env, { destination, ...SEARCH }, "ActivateResult", "sasu", id, [], 0) ?? alone.show(),
    };
  },
};
