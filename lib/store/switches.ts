import * as z from "zod/mini";
import { readIfThere, writeAtomic } from "../base/files.ts";
import { decode, type Decoded, encode, type Format, storedObject } from "../base/format.ts";
import type { Locations } from "../base/locations.ts";
import { statePath } from "../base/state_names.ts";
import { ANY } from "../model/signal.ts";
import { submit } from "./spool.ts";

const SWITCHES = storedObject({
  /** Each agent's own switch, and under `ANY` that of all others. Unset means on. */
  on: z._default(z.record(z.string(), z.boolean()), {}),
  /** Wall-clock milliseconds. */
  mutedUntil: z._default(z.number(), 0),
});

/** What `on`, `off` and `mute` set. Commands write it and the worker only reads it. */
export type Switches = z.infer<typeof SWITCHES>;

const SWITCHES_FORMAT: Format<Switches> = { schema: SWITCHES, migrations: [] };

function read(stateFolder: string): Decoded<Switches> {
  return decode(SWITCHES_FORMAT, readIfThere(statePath(stateFolder, "switches")) ?? "{}");
}

/** Reads the switches. A file that is missing or cannot be understood means that everything is on. */
export function readSwitches(stateFolder: string): Switches {
  return read(stateFolder).value ?? SWITCHES.parse({});
}

/** Whether an agent's alerts are switched on. */
export function isOn({ on }: Switches, agent: string): boolean {
  return (Object.hasOwn(on, agent) ? on[agent] : on[ANY]) !== false;
}

/** Switches one agent, or all, on or off. Switching off voids what is queued. */
export function setSwitch(locations: Locations, on: boolean, agent: string = ANY): void {
  const others = agent === ANY ? {} : readSwitches(locations.state).on;
  change(locations.state, { on: { ...others, [agent]: on } });
  if (!on) submit(locations, { agent, session: ANY, at: Date.now(), proofs: ["off"] });
}

/** Holds all deliveries until a time. A time in the past ends the mute. */
export function setMute({ state }: Locations, until: number): void {
  change(state, { mutedUntil: until > Date.now() ? until : 0 });
}

function change(stateFolder: string, changes: Partial<Switches>): void {
  const path = statePath(stateFolder, "switches");
  if (read(stateFolder).status === "newer") throw new Error(`A newer Beckon wrote "${path}": upgrade this one`);
  writeAtomic(path, encode(SWITCHES_FORMAT, { ...readSwitches(stateFolder), ...changes }));
}
