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
  "STY",
  "WINDOW",
  "SCREENDIR",
  "ZELLIJ_SESSION_NAME",
  "ZELLIJ_PANE_ID",
  "SSH_TTY",
  "SSH_CONNECTION",
  "SWAYSOCK",
  "WINDOWID",
  "KITTY_WINDOW_ID",
  "KITTY_LISTEN_ON",
  "KONSOLE_DBUS_SERVICE",
  "KONSOLE_DBUS_WINDOW",
  "KONSOLE_DBUS_SESSION",
  "GNOME_TERMINAL_SERVICE",
  "GNOME_TERMINAL_SCREEN",
  "ITERM_SESSION_ID",
  "GHOSTTY_SURFACE_ID",
  "WEZTERM_PANE",
  "WEZTERM_UNIX_SOCKET",
  "CURSOR_TRACE_ID",
  "CMUX_SURFACE_ID",
  "__CFBundleIdentifier",
  "WSL_DISTRO_NAME",
] as const;

/** Some of the environment of a process. */
export type Variables = Partial<Record<string, string>>;

/** Where a session runs. */
export interface Place {
  /** The agent's process, from which its terminal is found. An agent's server has no terminal. */
  pid?: number;
  /** Its terminal, noted on Linux while it runs: a headless agent is gone by the time a delivery is due. */
  tty?: string;
  /** The first process on that terminal, usually a shell. It proves that the device has not gone to another window. */
  leader?: number;
  env: Variables;
  /** It may be another session's window, so nothing that happens there ends an alert. */
  uncertain?: boolean;
}

/** Whether something is in front of the person. "yes" and "no" are both proven. */
export type Front = "yes" | "no" | "unknown";

/** What is known of the person at a place. */
export interface Attention {
  /** "yes" only if pane, tab and window are all in front, and "no" if any of them is not. */
  front: Front;
  /** Their last input: on that desktop, or in that terminal if `front` is unknown or the desktop does not say. */
  activeAt?: number;
  locked: boolean;
}
