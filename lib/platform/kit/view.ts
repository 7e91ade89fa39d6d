// What multiplexers, terminals and window systems have in common: each shows a terminal device, or hides it.
import type { Process } from "../../base/process.ts";
import type { Front, Variables } from "../../model/place.ts";

/** A terminal device, and a process that runs on it. */
export interface Terminal {
  device: string;
  pid: number;
  env: Variables;
}

/** A pane, a tab or a window. */
export interface View {
  /** Asked in the background, so it must cause no permission prompt. Code that was never run for real never says "yes". */
  front(): Front | Promise<Front>;
  /** Brings it to the front, and returns whether that worked. `folder` is the session's. */
  show(folder?: string): Promise<boolean>;
}

/** A pane as one attached client shows it. */
export interface ClientView extends View {
  /** The terminal that the client runs in, if it can be found. */
  terminal?: Terminal;
  activeAt?: number;
  /** The client is attached to another session, which it would have to leave. */
  elsewhere?: boolean;
  /** Its terminal has reported that it lost the focus. */
  unfocused?: boolean;
}

/** A multiplexer's pane. */
export interface Pane {
  /** As in "tmux work:2.0". */
  name: string;
  /** The command that opens it in a new client. */
  attach: string[];
  clients: ClientView[];
}

/** Finds the pane that is this terminal, if it is one of this multiplexer's. */
export type Multiplexer = (terminal: Terminal) => Promise<Pane | undefined>;

/** A program that draws terminals. */
export interface TerminalProgram {
  name: string;
  /** Matches the name of the process that makes its terminal devices. Linux cuts names at 15 characters. */
  process: RegExp;
  tab(terminal: Terminal, owner: Process): View;
}

/** Finds the window of a terminal, if this window system is the one that shows it. */
export type WindowSystem = (terminal: Terminal, owner: Process) => View | undefined;

/** Something of which nothing can be told, and which cannot be reached. */
export const OUT_OF_REACH: View = { front: () => "unknown", show: () => Promise.resolve(false) };
