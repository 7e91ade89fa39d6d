// A look at what is pending, for the commands that report. It needs no lock and changes no state.
import { sessionLabelsOf } from "../message/session_labels.ts";
import type { Finding } from "../model/finding.ts";
import type { Item } from "../model/message.ts";
import type { Place } from "../model/place.ts";
import type { Alert } from "../policy/alerts.ts";
import { hasTwin, itemOf } from "../policy/claim.ts";
import { decide } from "../policy/decide.ts";
import { record, recordBoot } from "../policy/record.ts";
import { WATCHING } from "../policy/stages_timing.ts";
import { revive } from "../store/spool.ts";
import { readSignal, spooledFiles } from "../store/spool_reader.ts";
import { emptyState, type State } from "../store/state.ts";
import { readState } from "../store/state_file.ts";
import { inputSource } from "./inputs.ts";
import { currentBoot, realServices } from "./services.ts";
import { blindSpots } from "./turns/blind_spots.ts";

/** An open alert. */
export interface Waiting extends Item {
  place: Place;
  /** The deliveries that are still to be made, soonest first. One with a `hold` waits for that to end as well. */
  next: { channel: string; dueAt: number; hold?: string }[];
}

export interface Snapshot {
  /** Oldest first. */
  waiting: Waiting[];
  agents: State["agents"];
  /** What cannot be seen of the sessions that are running. */
  blindSpots(): Finding[];
}

/** What the worker would see now. If it has died with work to do, another is started. */
export function snapshot(stateFolder: string): Snapshot {
  revive(stateFolder);
  // The worker saves the state before it deletes a signal, so in this order none is missed.
  const signals = spooledFiles(stateFolder).flatMap((path) => readSignal(path).value ?? []);
  const state = readState(stateFolder).value ?? emptyState();
  const now = Date.now();
  recordBoot(state, currentBoot(), now);
  record(state, signals, now);
  // It neither uses a task's marker up nor looks at the person.
  const nothing = (): undefined => undefined;
  const inputs = inputSource(stateFolder, realServices(stateFolder, nothing))(now, 0);
  const blind = { takeTask: nothing, input: nothing, idle: nothing, attention: nothing };
  const labels = ({ primary, raises }: Alert) => raises[0].labels ?? sessionLabelsOf(primary.origin);
  // Noted first, because a decision that does not look at the person drops this hold.
  const raises = Object.values(state.sessions).flatMap(({ raises }) => raises);
  const watched = raises.filter(({ deliveries }) => deliveries.some(({ postponed }) => postponed === WATCHING));
  const { open, queued } = decide(state, { ...inputs, ...blind, labels });
  const byAlert = Map.groupBy(queued.sort((a, b) => a.dueAt - b.dueAt), ({ alert }) => alert);
  const waiting = open.map((alert): Waiting => ({
    ...itemOf(alert, alert.primary, byAlert.get(alert)?.[0].evidence),
    hasTwin: alert.primary.kind === "question" && hasTwin(state, alert),
    place: alert.primary.origin.place,
    next: (byAlert.get(alert) ?? []).map(({ shown, channel, dueAt, waiting }) => {
      const postponed = shown.deliveries.find((delivery) => delivery.channel === channel.name)?.postponed;
      const isHeld = waiting && !waiting.routine && waiting.until !== dueAt;
      // Watching holds every such channel, but is stored only with a delivery whose delay has run out.
      const isWatched = channel.reach !== "program" && watched.includes(shown);
      const hold = isHeld ? waiting.wait : isWatched ? WATCHING : dueAt <= now ? postponed : undefined;
      return { channel: channel.name, dueAt, hold };
    }),
  }));
  return {
    waiting: waiting.sort((a, b) => a.raisedAt - b.raisedAt),
    agents: state.agents,
    blindSpots: () => blindSpots(state, now),
  };
}
