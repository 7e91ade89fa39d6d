// Tells the hooks, through two small files, which of their events are worth a process.
import { noticesOf } from "../model/notices.ts";
import type { Inputs } from "../policy/inputs.ts";
import type { Plan } from "../policy/plan.ts";
import { deliveriesOf } from "../policy/queue.ts";
import { hasEnded } from "../policy/turns.ts";
import { awaited, writePending } from "../store/pending.ts";
import { beginQuiet, endQuiet } from "../store/quiet.ts";
import { unreadSignals, type WorkingState } from "./working_state.ts";

/** Says that nothing is queued, and which signals need a worker all the same, to take a message back. */
export function announcePending(stateFolder: string, plan: Plan): void {
  const standing = plan.open.filter((alert) => deliveriesOf(alert).some(({ receipt }) => receipt));
  const words = standing.flatMap(({ session, primary }) =>
    Object.keys(primary.ends).map((proof) => awaited(session.agent, session.id, proof))
  );
  writePending(stateFolder, words);
}

/** Whether no tool call can matter: no session that still runs has an open alert, or has the tool notices on. */
export function isQuiet({ state }: WorkingState, plan: Plan, inputs: Inputs): boolean {
  const waits = [...plan.open, ...plan.unanswered];
  if (waits.some(({ session, primary }) => !primary.deliberate && !hasEnded(session))) return false;
  const origins = Object.values(state.sessions).flatMap((session) => !hasEnded(session) && session.origin || []);
  return [...new Set(origins.map(inputs.config))].map(noticesOf).every((on) => !on.tool_started && !on.tool_done);
}

/** Lets the launcher skip tool calls, or stops that. */
export function announceQuiet(working: WorkingState, quiet: boolean, isLeaving: boolean): void {
  try {
    if (quiet) beginQuiet(working.stateFolder, isLeaving ? undefined : Deno.pid);
    if (!quiet || unreadSignals(working).length > 0) endQuiet(working.stateFolder);
  } catch {
    // The disk is full or read-only, so a hook could not spool its event either.
  }
}
