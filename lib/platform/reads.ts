// Tells a key from a terminal's report by its size. Linux counts the reads and bytes of every thread, so this works for
// an agent that reads its terminal on a thread that does nothing else.
import { readIfThere } from "../base/files.ts";

/** A focus report, `ESC [ I`, is the shortest thing that a terminal sends by itself. */
const SHORTEST_REPORT = 3;

/** What each thread that may read the keyboard has read so far, by its id. */
export type Reads = Map<string, { calls: number; bytes: number }>;

/** The counts of a process's threads of that name. Empty on any other system than Linux. */
export function readsOf(pid: number, keyboardThread: string | undefined): Reads {
  const reads: Reads = new Map();
  if (!keyboardThread) return reads;
  try {
    for (const { name } of Deno.readDirSync(`/proc/${pid}/task`)) {
      const thread = `/proc/${pid}/task/${name}`;
      if (readIfThere(`${thread}/comm`)?.trim() !== keyboardThread) continue;
      const counts = readIfThere(`${thread}/io`)?.match(/rchar: (\d+).*syscr: (\d+)/s);
      if (counts) reads.set(name, { bytes: Number(counts[1]), calls: Number(counts[2]) });
    }
  } catch {
    // There is no /proc, or the process has just ended. No counts mean no proof.
  }
  return reads;
}

/** Whether, between two counts, some read was too short to be anything but a key. */
export function keyBetween(earlier: Reads, later: Reads): boolean {
  return [...later].some(([thread, now]) => {
    const then = earlier.get(thread) ?? now;
    const [calls, bytes] = [now.calls - then.calls, now.bytes - then.bytes];
    return bytes >= calls && bytes < calls * SHORTEST_REPORT;
  });
}
