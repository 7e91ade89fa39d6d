// A look at what is pending, for the commands that report. It needs no lock and changes nothing.
import type { Item } from "../model/message.ts";
import { itemOf } from "../policy/claim.ts";
import { decide } from "../policy/decide.ts";
import { record } from "../policy/record.ts";
import { readSignal, spooledFiles } from "../store/spool_reader.ts";
import { emptyState, readState, type State } from "../store/state.ts";
import { inputSource } from "./inputs.ts";
import { realServices } from "./services.ts";

/** An open alert. */
export interface Waiting extends Item {
  /** The deliveries that are still to be made, soonest first. One with a `hold` waits for that to end as well. */
  next: { channel: string; dueAt: number; hold?: string }[];
}

export interface Snapshot {
  /** Oldest first. */
  waiting: Waiting[];
  agents: State["agents"];
}

/** What the worker would see now. */
export function snapshot(stateFolder: string): Snapshot {
  // The worker saves the state before it deletes a signal, so in this order none is missed.
  const signals = spooledFiles(stateFolder).flatMap((path) => readSignal(path).value ?? []);
  const state = readState(stateFolder).value ?? emptyState();
  const now = Date.now();
  record(state, signals, now);
  // It neither uses a task's marker up nor looks at the person.
  const nothing = (): undefined => undefined;
  const inputs = inputSource(stateFolder, realServices(stateFolder, nothing))(now, 0);
  const { open, queued } = decide(state, { ...inputs, takeTask: nothing, input: nothing, idle: nothing });
  const byAlert = Map.groupBy(queued.sort((a, b) => a.dueAt - b.dueAt), ({ alert }) => alert);
  const waiting = open.map((alert): Waiting => ({
    ...itemOf(alert, alert.primary, byAlert.get(alert)?.[0].evidence),
    next: (byAlert.get(alert) ?? []).map(({ shown, channel, dueAt, waiting }) => {
      const postponed = shown.deliveries.find((delivery) => delivery.channel === channel.name)?.postponed;
      const isHeld = waiting && !waiting.routine && waiting.until !== dueAt;
      return { channel: channel.name, dueAt, hold: isHeld ? waiting.wait : dueAt <= now ? postponed : undefined };
    }),
  }));
  return { waiting: waiting.sort((a, b) => a.raisedAt - b.raisedAt), agents: state.agents };
}
