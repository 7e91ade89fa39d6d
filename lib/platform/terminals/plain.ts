import { readIfThere } from "../../base/files.ts";
import { linuxProcess, type Process } from "../../base/process.ts";
import { numbersIn } from "../kit/process.ts";
import { ONE_ROUND_MS, sharedAnswers } from "../kit/shared.ts";
import type { TerminalProgram, View } from "../kit/view.ts";

const counts = sharedAnswers<number>(ONE_ROUND_MS);

/** Terminals that have no tabs on Linux: the window is all there is. */
export const withoutTabs: TerminalProgram = {
  name: "a terminal",
  process: /^(xterm|foot|alacritty|st)$/,
  tab: () => ({ front: () => "yes", show: () => Promise.resolve(true) }),
};

/** Terminals whose tabs can be neither asked about nor chosen. */
export const withClosedTabs: TerminalProgram = {
  name: "a terminal",
  process: /^(u?rxvt|xfce4-terminal|mate-terminal|lxterminal|qterminal|tilix|terminator|kgx)$/,
  // A wrong "yes" would hold an alert back, and how these programs start their tabs is not known.
  tab: (_terminal, owner) => ({ ...onlyTab(owner), front: () => "unknown" }),
};

/** A tab that is known to be in front only while its program has no other. */
export function onlyTab({ pid }: Process): View {
  const isAlone = async (): Promise<boolean> => await counts(pid, () => Promise.resolve(terminalsOf(pid))) === 1;
  return { front: async () => await isAlone() ? "yes" : "unknown", show: isAlone };
}

function terminalsOf(pid: number): number {
  const children = numbersIn(`/proc/${pid}/task`)
    .flatMap((thread) => readIfThere(`/proc/${pid}/task/${thread}/children`)?.match(/\d+/g) ?? []);
  const inherited = linuxProcess(pid)?.tty;
  const devices = children.map((child) => linuxProcess(Number(child))?.tty);
  return new Set(devices.filter((device) => device && device !== inherited)).size;
}
