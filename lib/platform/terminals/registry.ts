import type { TerminalProgram } from "../kit/view.ts";
import { ghostty } from "./ghostty.ts";
import { gnomeTerminal } from "./gnome_terminal.ts";
import { iterm } from "./iterm.ts";
import { kitty } from "./kitty.ts";
import { konsole } from "./konsole.ts";
import { withClosedTabs, withoutTabs } from "./plain.ts";
import { appleTerminal } from "./terminal_app.ts";
import { vscode } from "./vscode.ts";
import { wezterm } from "./wezterm.ts";

/** The terminals that Beckon knows. Any other can only be found not to be in front, by its window. */
export const TERMINAL_PROGRAMS: TerminalProgram[] = [
  withoutTabs,
  withClosedTabs,
  kitty,
  konsole,
  gnomeTerminal,
  iterm,
  appleTerminal,
  ghostty,
  wezterm,
  vscode,
];
