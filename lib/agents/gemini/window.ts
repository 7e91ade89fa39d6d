// What can be seen of a running Gemini CLI from outside.
import type { Place } from "../../model/place.ts";
import { ask } from "../../platform/kit/ask.ts";
import { paneTitleOf, screenOf } from "../../platform/multiplexers/tmux.ts";
import { summarise } from "../../summary/summarise.ts";

/** The questions that the follower puts. Each starts a program. */
export interface WindowReader {
  title(place: Place): Promise<string | undefined>;
  screen(place: Place): Promise<string[] | undefined>;
  /** The processes of the commands that the shell tool runs. */
  commands(pid: number): Promise<number[]>;
}

export const windowReader: WindowReader = {
  title: paneTitleOf,
  screen: screenOf,
  // The script that wraps each command names a temporary folder of this form.
  commands: async (pid) =>
    (await ask(["pgrep", "-P", String(pid), "-f", "/gemini-shell-"]))?.split("\n").map(Number) ?? [],
};

/** Whether a title says that a dialog waits. Undefined if it is not one of Gemini CLI's changing titles. */
export function showsDialog(title = ""): boolean | undefined {
  return /^[✋✦⏲◇]/.test(title) ? title.startsWith("✋") : undefined;
}

/** The first line of the dialog that offers to keep trying, switch the model or stop, if that ends the screen. */
export function limitDialogOn(screen: string[]): string | undefined {
  const lines = screen.map((line) => line.trim()).filter(Boolean);
  if (!lines.at(-1)?.startsWith("╰")) return undefined;
  const box = lines.slice(lines.findLastIndex((line) => line.startsWith("╭")) + 1, -1)
    .map((line) => line.replace(/^│[\s●]*/, "").replace(/│$/, "").trim()).filter(Boolean);
  const isLimit = /^\d\. Stop$/.test(box.at(-1) ?? "") &&
    box.some((line) => /^1\. (Keep trying|Switch to )/.test(line));
  return isLimit ? summarise(box[0]) : undefined;
}
