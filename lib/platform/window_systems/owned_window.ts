// Finds a terminal's window among those that a window system lists.
import type { Process } from "../../base/process.ts";
import type { Front } from "../../model/place.ts";
import { processOf } from "../kit/process.ts";
import { writeSequence } from "../kit/tty.ts";
import type { Terminal, View } from "../kit/view.ts";

/** A window on the desktop. */
export interface Window {
  id: number;
  pid?: number;
  active: boolean;
}

/** What a window system has to provide. */
export interface Windows {
  list(): Promise<Window[] | undefined>;
  /** The id of the window with this title, as of now. */
  titled(title: string): Promise<number | undefined>;
  raise(id: number): Promise<boolean>;
}

const PUSH_TITLE = "\x1b[22;2t";
const POP_TITLE = "\x1b[23;2t";
const TITLE_TRIES = 10;
const TITLE_POLL_MS = 30;

/** The window of a terminal, by the process that owns both. */
export function ownedWindow(windows: Windows, terminal: Terminal, owner: Process): View {
  async function candidates(): Promise<Window[]> {
    const all = await windows.list() ?? [];
    // An editor makes its terminals in a helper process with the same name.
    const parent = await processOf(owner.parent);
    const pid = all.some(({ pid }) => pid === owner.pid) || parent?.name !== owner.name ? owner.pid : parent.pid;
    const owned = all.filter((window) => window.pid === pid);
    // X gives a closed window's id to the next, so WINDOWID only chooses among the owner's.
    const named = owned.filter(({ id }) => id === Number(terminal.env.WINDOWID));
    return named.length ? named : owned;
  }
  return {
    async front(): Promise<Front> {
      const found = await candidates();
      if (found.length > 0 && !found.some(({ active }) => active)) return "no";
      return found.length === 1 ? "yes" : "unknown";
    },
    async show() {
      const found = await candidates();
      const id = found.length > 1 ? await findByTitle(windows, terminal.device) : found[0]?.id;
      return id !== undefined && await windows.raise(id);
    },
  };
}

/** Gives the terminal a title for a moment, and sees which window takes it. It flickers, so it is only for going there. */
async function findByTitle(windows: Windows, device: string): Promise<number | undefined> {
  const title = `Beckon ${crypto.randomUUID()}`;
  if (!writeSequence(device, `${PUSH_TITLE}\x1b]2;${title}\x07`)) return undefined;
  try {
    for (let tries = 0; tries < TITLE_TRIES; tries++) {
      await new Promise((resolve) => setTimeout(resolve, TITLE_POLL_MS));
      const id = await windows.titled(title);
      if (id !== undefined) return id;
    }
  } finally {
    writeSequence(device, POP_TITLE);
  }
}
