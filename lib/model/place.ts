/** The variables that say where a session's person sits. They travel with the signal: the worker has another's. */
export const PLACE_VARIABLES = [
  "DISPLAY",
  "XAUTHORITY",
  "WAYLAND_DISPLAY",
  "DBUS_SESSION_BUS_ADDRESS",
  "XDG_RUNTIME_DIR",
  "XDG_SESSION_ID",
  "TERM",
  "TERM_PROGRAM",
  "LC_TERMINAL",
  "TMUX",
  "TMUX_PANE",
  "SSH_TTY",
  "KITTY_WINDOW_ID",
  "CURSOR_TRACE_ID",
  "CMUX_SURFACE_ID",
  "__CFBundleIdentifier",
  "WSL_DISTRO_NAME",
] as const;

/** Where a session runs. */
export interface Place {
  /** The agent's process, from which its terminal is found. An agent's server has no terminal. */
  pid?: number;
  /** Its terminal, noted on Linux while it runs: a headless agent is gone by the time a delivery is due. */
  tty?: string;
  env: Partial<Record<typeof PLACE_VARIABLES[number], string>>;
}
