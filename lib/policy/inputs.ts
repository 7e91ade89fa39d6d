import type { Config } from "../model/config.ts";
import type { Evidence } from "../model/evidence.ts";
import type { SessionLabels } from "../model/message.ts";
import type { Attention, Place } from "../model/place.ts";
import type { Origin } from "../model/signal.ts";
import type { Alert } from "./alerts.ts";

/** An answer that is being fetched. The policy runs again when it is there. */
export const PENDING = "pending";

/** Input to an agent's terminal. Unless it is a proven `key`, it may be only something that the terminal reported. */
export interface TerminalInput {
  at: number;
  key: boolean;
}

/**
 * All that the policy may know besides the state. Answers may be a little old, but not from before `dueAt`, which is
 * when the alert's latest delivery fell due.
 */
export interface Inputs {
  now: number;
  mutedUntil: number;
  userHome: string;
  isOn(agent: string): boolean;
  config(origin: Origin): Config;
  evidence(alert: Alert, dueAt: number): Evidence;
  /** The title of the full task that this alert may complete. Asking uses the marker up. */
  takeTask(alert: Alert): string | undefined;
  /** The latest input in the agent's terminal after `since`. */
  input(alert: Alert, since: number, dueAt: number): TerminalInput | undefined | typeof PENDING;
  /** Whether the alert's session was in front of the person, at the time `at`. */
  attention(alert: Alert, dueAt: number): (Attention & { at: number }) | undefined | typeof PENDING;
  /** What tells the alert's session from others, as far as that is known yet. */
  labels(alert: Alert): SessionLabels;
  /** The folders by which `projects` and `ignore` know a session. */
  projectFolders(origin: Origin): string[];
  /** Milliseconds since the person last used the machine, if that is known. */
  idle(place: Place): number | undefined | typeof PENDING;
}
