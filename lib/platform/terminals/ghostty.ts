// https://ghostty.org/docs/features/applescript
import type { Variables } from "../../model/place.ts";
import { askBus } from "../kit/bus.ts";
import type { TerminalProgram } from "../kit/view.ts";
import { showByScript } from "./apple_script.ts";

const APP = "com.mitchellh.ghostty";
const ACTIONS = { destination: APP, path: "/com/mitchellh/ghostty", interface: "org.gtk.Actions" };

const FOCUS_TERMINAL = [
  "repeat with eachTerminal in terminals",
  "if tty of eachTerminal is wanted then",
  "focus eachTerminal",
  'return "shown"',
  "end if",
  "end repeat",
];

/** Ghostty. Only versions after 1.3.1 say which of their terminals is which. */
export const ghostty: TerminalProgram = {
  name: "Ghostty",
  process: /^ghostty$/,
  tab: (terminal) => ({
    front: () => "unknown",
    show: () => Deno.build.os === "darwin" ? showByScript(terminal, APP, FOCUS_TERMINAL) : presentSurface(terminal.env),
  }),
};

async function presentSurface(env: Variables): Promise<boolean> {
  const id = env.GHOSTTY_SURFACE_ID ?? "";
  if (!/^(0x[\da-f]+|\d+)$/i.test(id)) return false;
  return await askBus(env, ACTIONS, "Activate", "sava{sv}", "present-surface", [["t", BigInt(id)]], []) ?? false;
}
