// What the worker's loop is given: the clock, the transport and the ways to ask about the person.
import { isThisBoot, thisBoot } from "../base/machine.ts";
import { isListening } from "../channels/desktop/clicks.ts";
import { deliver, loadHttp, prepareToSend, withdraw } from "../channels/transport.ts";
import type { ChannelConfig } from "../model/config.ts";
import type { Outcome } from "../model/outcome.ts";
import type { Attention, Place } from "../model/place.ts";
import { keepAwake } from "../platform/awake.ts";
import type { TerminalInput } from "../policy/inputs.ts";
import type { Sending } from "../policy/plan.ts";
import type { Boot } from "../policy/record.ts";

export interface Services {
  /** Wall-clock milliseconds. */
  now(): number;
  /** Milliseconds on a clock that is never set back. */
  elapsed(): number;
  /** Cuts the loop's current or next sleep short. */
  wake(): void;
  send(dispatch: Sending): PromiseLike<Outcome>;
  /** Gets ready to send on these channels, while nothing is due yet. */
  prepare(channels: ChannelConfig[]): void;
  lastInput(place: Place, since: number, keyboardThread?: string): PromiseLike<TerminalInput | undefined>;
  idleTime(place: Place): PromiseLike<number | undefined>;
  attentionAt(place: Place): PromiseLike<Attention | undefined>;
  /** The name that a person gave the session's window in tmux. */
  windowName(place: Place): PromiseLike<string | undefined>;
  /** Whether a banner is up that can be clicked. */
  isListening(): boolean;
  /** Says whether the machine should stay awake for a delivery that is still to come. */
  keepAwake(needed: boolean): void;
}

/** A worker that has only a webhook to serve never needs some of these. */
const PLATFORM = {
  input: () => import("../platform/input.ts"),
  idle: () => import("../platform/idle.ts"),
  attention: () => import("../platform/attention.ts"),
  tmux: () => import("../platform/multiplexers/tmux.ts"),
};

/** Loads what a worker may come to need, which puts it in Deno's code cache. */
export async function loadEverything(): Promise<void> {
  await Promise.all([...Object.values(PLATFORM).map((load) => load()), loadHttp()]);
}

export function currentBoot(): Boot {
  return { id: thisBoot(), isNamedBy: isThisBoot, startedAt: Date.now() - (Deno.osUptime() + 5) * 1000 };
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
    prepare: prepareToSend,
    lastInput: (...args) => within(1000, PLATFORM.input().then(({ lastInput }) => lastInput(...args))),
    // Idle time takes a program, and holds up only the channels that wait for it.
    idleTime: (place) => within(5000, PLATFORM.idle().then(({ idleTime }) => idleTime(place))),
    attentionAt: (place) => within(1000, PLATFORM.attention().then((it) => it.attentionAt(place))),
    windowName: (place) => within(1000, PLATFORM.tmux().then((it) => it.tmuxWindowName(place))),
    isListening,
    keepAwake,
  };
}

/** An answer that fails, or takes longer than `patience` milliseconds, counts as unknown. */
function within<T>(patience: number, answer: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(undefined), patience);
    answer.then(resolve, () => resolve(undefined)).finally(() => clearTimeout(timer));
  });
}
