import type { Place } from "../../model/place.ts";
import { ask } from "../kit/ask.ts";

/** Puts tmux commands to the server that a session runs under, and returns the lines of the answer. */
export async function askTmux({ env }: Place, ...command: string[]): Promise<string[] | undefined> {
  // TMUX is "socket,pid,session".
  const socket = env.TMUX?.replace(/,\d+,-?\d+$/, "");
  return socket ? (await ask(["tmux", "-u", "-S", socket, ...command]))?.split("\n") : undefined;
}

/** A pane's cursor: its row, and the text to its left. */
export interface Caret {
  row: number;
  before: string;
}

/** The cursor of the session's pane, provided that `tty` is that pane: the variables may be inherited from another. */
export async function caretOf(place: Place, tty: string): Promise<Caret | undefined> {
  const pane = place.env.TMUX_PANE;
  if (!pane) return undefined;
  const position = ["display-message", "-p", "-t", pane, "#{pane_tty} #{cursor_x} #{cursor_y}"];
  const [head, ...screen] = await askTmux(place, ...position, ";", "capture-pane", "-p", "-t", pane) ?? [""];
  const [device, x, y] = head.split(" ");
  if (device !== tty) return undefined;
  const [column, row] = [Number(x), Number(y)];
  return { row, before: (screen[row] ?? "").padEnd(column).slice(0, column) };
}

/** Whether text was typed between two looks at a cursor. No focus report or mouse movement lengthens a line. */
export function typedBetween(earlier: Caret | undefined, later: Caret | undefined): boolean {
  if (!earlier?.before.trim() || earlier.row !== later?.row) return false;
  return later.before.length > earlier.before.length && later.before.startsWith(earlier.before);
}
