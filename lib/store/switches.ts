import { readIfThere, writeAtomic } from "../base/files.ts";
import type { Locations } from "../base/locations.ts";
import { ANY } from "../model/signal.ts";
import { submit } from "./spool.ts";

/** What `on`, `off` and `mute` set. Commands write it and the worker only reads it. */
export interface Switches {
  /** Each agent's own switch, and under `ANY` that of all others. Unset means on. */
  on: Record<string, boolean>;
  /** Wall-clock milliseconds. */
  mutedUntil: number;
}

/** Reads the switches. A missing or damaged file means that everything is on. */
export function readSwitches(state: string): Switches {
  try {
    const { on, mutedUntil } = JSON.parse(readIfThere(`${state}/switches.json`) ?? "{}");
    return { on: { ...on }, mutedUntil: Number(mutedUntil) || 0 };
  } catch {
    return { on: {}, mutedUntil: 0 };
  }
}

/** Whether an agent's alerts are switched on. */
export function isOn({ on }: Switches, agent: string): boolean {
  return (Object.hasOwn(on, agent) ? on[agent] : on[ANY]) !== false;
}

/** Switches one agent, or all, on or off. Switching off voids what is queued. */
export function setSwitch(locations: Locations, on: boolean, agent: string = ANY): void {
  const switches = readSwitches(locations.state);
  write(locations.state, { ...switches, on: { ...(agent !== ANY && switches.on), [agent]: on } });
  if (!on) submit(locations, { agent, session: ANY, at: Date.now(), proofs: ["off"] });
}

/** Holds all deliveries until a time. A time in the past ends the mute. */
export function setMute({ state }: Locations, until: number): void {
  write(state, { ...readSwitches(state), mutedUntil: until > Date.now() ? until : 0 });
}

function write(state: string, switches: Switches): void {
  writeAtomic(`${state}/switches.json`, JSON.stringify(switches));
}
