// A terminal's access time says that its program has read something: a key, but as well a focus report, a movement of
// the mouse or the reply to a query. Watching it costs one stat. Only when it moves do we look for proof of a key.
import { findProcess } from "../base/process.ts";
import type { Place } from "../model/place.ts";
import { type Caret, caretOf, typedBetween } from "./multiplexers/tmux.ts";
import { keyBetween, type Reads, readsOf } from "./reads.ts";

/** Input to an agent's terminal. */
export interface Input {
  /** It came no earlier than this. */
  at: number;
  /** It was certainly a key. Otherwise it may be only something that the terminal reported. */
  key: boolean;
}

interface Watch {
  /** Absent for a process with no terminal. */
  tty?: string;
  keyboardThread?: string;
  lookedAt: number;
  accessedAt: number;
  reads: Reads;
  caret?: Caret;
  inputAt: number;
  /** The latest proof of a key, and the time of the look that it was measured from. */
  key?: { at: number; from: number };
}

/** Linux moves a terminal's access time only when the clock has entered another step of this length. */
const LINUX_STEP = 8000;
/** How long an agent gets to draw what was typed. */
const ECHO_MS = 80;
/** A watch that nobody has asked about for this long is dropped: its process id may be reused. */
const FORGET_MS = 60_000;

/** By process id, least recently asked first. Looks at one terminal are chained, so that they never overlap. */
const watches = new Map<number, { askedAt: number; watch: Promise<Watch> }>();
/** When each terminal's access time was last set back, and from what to what. */
const rewinds = new Map<string, { at: number; from: number; to: number }>();

/** The input to the agent's terminal after `since`: the latest key if there was one, or else the latest of any sort. */
export async function lastInput(place: Place, since: number, keyboardThread?: string): Promise<Input | undefined> {
  const { pid } = place;
  if (!pid) return undefined;
  const now = Date.now();
  for (const [other, { askedAt }] of watches) {
    if (now - askedAt < FORGET_MS) break;
    watches.delete(other);
  }
  const watch = (watches.get(pid)?.watch ?? Promise.resolve(begin(pid, keyboardThread))).then((known) =>
    look(known, place, pid, since)
  );
  watches.delete(pid);
  watches.set(pid, { askedAt: now, watch });
  const { key, inputAt } = await watch;
  // A proof that reaches back before `since` may be of the Enter that sent the prompt.
  if (key && key.from >= since && key.at > since) return { at: key.at, key: !place.uncertain };
  return inputAt > since ? { at: inputAt, key: false } : undefined;
}

/** The earliest that a terminal's latest read can have been, which is its access time unless a watch set that back. */
export function lastReadOf(tty: string): number | undefined {
  return readTimes(tty)?.earliest;
}

/** Whether a terminal's latest read can have been after a time. */
export function mayHaveReadSince(tty: string, time: number): boolean {
  return (readTimes(tty)?.latest ?? 0) >= time;
}

function readTimes(tty: string): { earliest: number; latest: number } | undefined {
  const accessed = timesOf(tty)?.accessed;
  if (accessed === undefined) return undefined;
  const rewound = rewinds.get(tty);
  if (rewound?.to === accessed) return { earliest: rewound.from, latest: rewound.at };
  const step = Deno.build.os === "linux" ? LINUX_STEP : 1000;
  return { earliest: accessed, latest: (Math.floor(accessed / step) + 1) * step };
}

function begin(pid: number, keyboardThread?: string): Watch {
  return {
    tty: findProcess(pid)?.tty,
    keyboardThread,
    lookedAt: 0,
    accessedAt: 0,
    reads: new Map(),
    inputAt: 0,
  };
}

async function look(earlier: Watch, place: Place, pid: number, since: number): Promise<Watch> {
  const { tty } = earlier;
  if (!tty) return earlier;
  const lookedAt = Date.now();
  const times = timesOf(tty);
  if (!times) return earlier;
  const moved = times.accessed > earlier.accessedAt;
  // A new alert takes new bearings: the screen has changed since the last one.
  if (!moved && since <= earlier.lookedAt) return { ...earlier, lookedAt, accessedAt: times.accessed };

  const process = findProcess(pid);
  // After a headless run, or with the agent suspended, it is the shell that reads.
  if (process?.tty !== tty) return { ...earlier, tty: undefined };
  if (earlier.caret) await new Promise((resolve) => setTimeout(resolve, ECHO_MS));
  const caret = await caretOf(place, tty);
  // These two belong together: every read that the counts leave out must move the access time again.
  const accessedAt = rewind(tty, times.accessed, times.modified);
  const later = { ...earlier, lookedAt, accessedAt, caret, reads: readsOf(pid, earlier.keyboardThread) };
  if (!moved || !process.foreground) return later;
  // The access time is rounded down to the second, and the previous look may be a closer bound.
  later.inputAt = Math.max(times.accessed, earlier.lookedAt);
  if (keyBetween(earlier.reads, later.reads) || typedBetween(earlier.caret, caret)) {
    later.key = { at: later.inputAt, from: earlier.lookedAt };
  }
  return later;
}

function timesOf(tty: string): { accessed: number; modified: Date } | undefined {
  try {
    const { atime, mtime } = Deno.statSync(tty);
    return { accessed: atime!.getTime(), modified: mtime! };
  } catch {
    // The window has been closed.
    return undefined;
  }
}

/** Sets the access time back to before the current step, so that the very next read moves it. Returns that time. */
function rewind(tty: string, accessed: number, modified: Date): number {
  const step = Math.floor(Date.now() / LINUX_STEP) * LINUX_STEP;
  if (Deno.build.os !== "linux" || accessed < step) return accessed;
  try {
    Deno.utimeSync(tty, new Date(step - 1000), modified);
    rewinds.set(tty, { at: Date.now(), from: accessed, to: step - 1000 });
    return step - 1000;
  } catch {
    // It is another user's terminal, as after `su`. Input then goes unseen until the next step.
    return accessed;
  }
}
