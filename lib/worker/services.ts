// What the worker's loop is given: the clock, the transport and the ways to ask about the person.
import { deliver, withdraw } from "../channels/transport.ts";
import type { Outcome } from "../model/outcome.ts";
import type { Place } from "../model/place.ts";
import type { TerminalInput } from "../policy/inputs.ts";
import type { Dispatch } from "../policy/plan.ts";

export interface Services {
  /** Wall-clock milliseconds. */
  now(): number;
  /** Milliseconds on a clock that is never set back. */
  elapsed(): number;
  /** Cuts the loop's current or next sleep short. */
  wake(): void;
  send(dispatch: Omit<Dispatch, "lane">): PromiseLike<Outcome>;
  lastInput(place: Place, since: number, keyboardThread?: string): PromiseLike<TerminalInput | undefined>;
  idleTime(place: Place): PromiseLike<number | undefined>;
}

/** The services of this machine. */
export function realServices(stateFolder: string, wake: () => void): Services {
  return {
    now: Date.now,
    elapsed: () => performance.now(),
    wake,
    send: ({ channel, message, config, withdraw: back }) =>
      back
        ? withdraw(channel, message, back.receipt, config, stateFolder, back.cause)
        : deliver(channel, message, config, stateFolder),
    lastInput: (...args) => within(1000, import("../platform/input.ts").then(({ lastInput }) => lastInput(...args))),
    // Idle time takes a program, and holds up only the channels that wait for it.
    idleTime: (place) => within(5000, import("../platform/idle.ts").then(({ idleTime }) => idleTime(place))),
  };
}

/** An answer that fails, or takes longer than `patience` milliseconds, counts as unknown. */
function within<T>(patience: number, answer: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(undefined), patience);
    answer.then(resolve, () => resolve(undefined)).finally(() => clearTimeout(timer));
  });
}
