// https://iterm2.com/documentation-url-scheme.html
import { succeeds } from "../kit/ask.ts";
import type { TerminalProgram } from "../kit/view.ts";

/** iTerm2. Its address for a session needs no Automation, which a click on a banner could not ask for. */
export const iterm: TerminalProgram = {
  name: "iTerm2",
  process: /^iTerm(2|Server)/,
  tab: ({ env }) => ({
    front: () => "unknown",
    async show() {
      const id = env.ITERM_SESSION_ID ?? "";
      return /^[\w:-]+$/.test(id) && await succeeds(env, ["open", `iterm2:reveal?sessionid=${id}`]);
    },
  }),
};
