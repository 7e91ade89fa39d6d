import { selfCommand } from "../../base/self.ts";
import { ask } from "../kit/ask.ts";
import type { View } from "../kit/view.ts";

/** The window of Windows Terminal, or of the older console, in which a process runs. There is no way to its tab. */
export function consoleWindow(pid: number): View {
  return {
    front: () => "unknown",
    async show() {
      const input = JSON.stringify({ call: "raise", pid });
      return /"raised": ?true/.test(await ask([...selfCommand("main"), "native"], { input, timeout: 5000 }) ?? "");
    },
  };
}
