import { askBus } from "../kit/bus.ts";
import { ONE_ROUND_MS, sharedAnswers } from "../kit/shared.ts";
import type { TerminalProgram } from "../kit/view.ts";
import { onlyTab } from "./plain.ts";

const currentSessions = sharedAnswers<number | undefined>(ONE_ROUND_MS);

/** Konsole, which calls a tab or a split a session. */
export const konsole: TerminalProgram = {
  name: "Konsole",
  process: /^konsole$/,
  tab({ env }, owner) {
    const { KONSOLE_DBUS_SERVICE: destination, KONSOLE_DBUS_WINDOW: path } = env;
    const session = Number(env.KONSOLE_DBUS_SESSION?.replace("/Sessions/", ""));
    if (!destination || !path || !session) return onlyTab(owner);
    const window = { destination, path, interface: "org.kde.konsole.Window" };
    return {
      async front() {
        const current = await currentSessions(destination + path, () => askBus<number>(env, window, "currentSession"));
        return current === undefined ? "unknown" : current === session ? "yes" : "no";
      },
      show: async () => await askBus(env, window, "setCurrentSession", "i", session) !== undefined,
    };
  },
};
