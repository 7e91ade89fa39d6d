// A look at what is pending, for the commands that report. It needs no lock and changes nothing.
import type { Item } from "../model/message.ts";
import { decide } from "../policy/decide.ts";
import { itemOf } from "../policy/lanes.ts";
import { record } from "../policy/record.ts";
import { emptyState, type State } from "../store/state.ts";
import { readSignal, readState, spooledFiles } from "../store/stored.ts";
import { senses } from "./senses.ts";

/** An open alert. */
export interface Waiting extends Item {
  /** The deliveries that are still to be made, soonest first. One with a `hold` waits for that to end as well. */
  next: { channel: string; dueAt: number; hold?: string }[];
}

export interface Snapshot {
  /** Oldest first. */
  waiting: Waiting[];
  /** When each agent's hook last ran, and the staged trials of its latest alert. */
  agents: State["agents"];
}

/** What the worker would see now. */
export function snapshot(folder: string): Snapshot {
  // The worker saves the state before it deletes a signal, so in this order none is missed.
  const signals = spooledFiles(folder).map(readSignal).filter((signal) => signal !== undefined);
  const state = readState(folder) ?? emptyState();
  const now = Date.now();
  record(state, signals, now);
  // It neither uses a task's marker up nor looks at the person.
  const nothing = (): undefined => undefined;
  const world = { ...senses(folder, nothing)(now, 0), task: nothing, input: nothing, idle: nothing };
  const { open, queued } = decide(state, world);
  const byAlert = Map.groupBy(queued.sort((a, b) => a.dueAt - b.dueAt), ({ alert }) => alert);
  const waiting = open.map((alert): Waiting => ({
    ...itemOf(alert, alert.lead, byAlert.get(alert)?.[0].evidence),
    next: (byAlert.get(alert) ?? []).map(({ face, channel, dueAt, hold }) => {
      const postponed = face.deliveries.find((delivery) => delivery.channel === channel.name)?.postponed;
      return { channel: channel.name, dueAt, hold: hold || (dueAt <= now ? postponed : undefined) };
    }),
  }));
  return { waiting: waiting.sort((a, b) => a.raisedAt - b.raisedAt), agents: state.agents };
}
