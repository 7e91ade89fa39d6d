import type { Place } from "../../model/place.ts";

const TERMINALS = new Map([
  ["vscode", "com.microsoft.VSCode"],
  ["iTerm.app", "com.googlecode.iterm2"],
  ["zed", "dev.zed.Zed"],
  ["Apple_Terminal", "com.apple.Terminal"],
  ["WarpTerminal", "dev.warp.Warp-Stable"],
  ["Hyper", "co.zeit.hyper"],
  ["ghostty", "com.mitchellh.ghostty"],
  ["WezTerm", "com.github.wez.wezterm"],
]);

/** The bundle id of the app that a process runs in. */
export function terminalApp({ env }: Pick<Place, "env">): string | undefined {
  if (env.__CFBundleIdentifier && /^\w[\w.-]*$/.test(env.__CFBundleIdentifier)) return env.__CFBundleIdentifier;
  if (env.TERM_PROGRAM === "vscode" && env.CURSOR_TRACE_ID) return "com.todesktop.230313mzl4w4u92";
  const known = TERMINALS.get(env.TERM_PROGRAM ?? "");
  if (known) return known;
  // Inside tmux, TERM_PROGRAM is tmux's own.
  if (env.LC_TERMINAL === "iTerm2") return TERMINALS.get("iTerm.app");
  return env.KITTY_WINDOW_ID || env.TERM === "xterm-kitty" ? "net.kovidgoyal.kitty" : undefined;
}
