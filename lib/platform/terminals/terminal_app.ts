import type { TerminalProgram } from "../kit/view.ts";
import { showByScript } from "./apple_script.ts";

const SELECT_TAB = [
  "repeat with eachWindow in windows",
  // A window such as Settings has no tabs, and asking for them is an error.
  "try",
  "repeat with eachTab in tabs of eachWindow",
  "if tty of eachTab is wanted then",
  "set selected of eachTab to true",
  "set miniaturized of eachWindow to false",
  "set frontmost of eachWindow to true",
  'return "shown"',
  "end if",
  "end repeat",
  "end try",
  "end repeat",
];

/** Apple's Terminal. */
export const appleTerminal: TerminalProgram = {
  name: "Terminal",
  process: /^Terminal$/,
  tab: (terminal) => ({ front: () => "unknown", show: () => showByScript(terminal, "com.apple.Terminal", SELECT_TAB) }),
};
