// The policy's view of the real world. Answers are remembered, so that hundreds of waiting alerts cost little.
import { evidenceOf, type Inquiry, taskMarkerOf } from "../agents/evidence.ts";
import type { Alert } from "../policy/alerts.ts";
import { PENDING, type World } from "../policy/world.ts";
import type { Evidence, Place } from "../signal.ts";
import { isOn, readSwitches } from "../store/switches.ts";
import { takeMarker, takeTask } from "../store/tasks.ts";
import { configCache } from "./configs.ts";

/** How old an answer may be when a send hangs on it. */
const FRESH_EVIDENCE = 8;
const FRESH_PRESENCE = 250;
/** A presence check that takes longer counts as unknown. Idle time takes a program, and holds only `away` channels. */
const PATIENCE = { input: 1000, idle: 5000 };

/** An open alert as its agent's evidence needs it. */
export function inquiryOf({ session, lead, raises }: Alert, now: number): Inquiry {
  const probe = Object.assign({}, ...raises.map((raise) => raise.probe));
  return { session: session.id, kind: lead.kind, raisedAt: lead.at, now, probe, marks: session.marks };
}

/** How often waiting alerts are looked at: once a second, and less often as there are more. */
export function pollInterval(waiting: number): number {
  return Math.max(1000, waiting * 40);
}

/** Returns a function that gives the world at a moment. `wake` is called when a pending answer has arrived. */
export function senses(state: string, wake: () => void): (now: number, waiting: number) => World {
  const config = configCache();
  const memory = new Map<string, { value: unknown; at: number; asking?: boolean }>();

  function recall<T>(key: string, maxAge: number, ask: () => T): T {
    const known = memory.get(key);
    if (known && performance.now() - known.at < maxAge) return known.value as T;
    return memory.set(key, { value: ask(), at: performance.now() }).get(key)!.value as T;
  }

  function fetch<T>(
    key: string,
    maxAge: number,
    patience: number,
    ask: () => Promise<T>,
  ): { value?: T; current: boolean } {
    const known = memory.get(key) ?? memory.set(key, { value: undefined, at: -Infinity }).get(key)!;
    const current = performance.now() - known.at < maxAge;
    if (!current && !known.asking) {
      known.asking = true;
      const timeout = new Promise<undefined>((resolve) => setTimeout(() => resolve(undefined), patience));
      Promise.race([ask().catch(() => undefined), timeout]).then((value) => {
        memory.set(key, { value, at: performance.now() });
        if (value !== undefined || maxAge === FRESH_PRESENCE) wake();
      });
    }
    return { value: known.value as T, current };
  }

  return (now, waiting) => {
    const switches = readSwitches(state);
    const poll = pollInterval(waiting) * 0.9;
    for (const [key, { at, asking }] of memory) if (!asking && performance.now() - at > 3 * poll) memory.delete(key);
    return {
      now,
      mutedUntil: switches.mutedUntil,
      isOn: (agent) => isOn(switches, agent),
      config: (origin) => config(origin.config),
      evidence(alert, fresh) {
        const key = `evidence ${alert.lead.id}`;
        // A hold restarts the delays, so a remembered one would make them late.
        const held = (memory.get(key)?.value as Evidence | undefined)?.hold;
        const ask = (): Evidence => evidenceOf(alert.session.agent, inquiryOf(alert, now));
        return recall(key, fresh || held ? FRESH_EVIDENCE : poll, ask);
      },
      task(alert) {
        const { folder } = alert.lead.origin;
        const marker = taskMarkerOf(alert.session.agent, inquiryOf(alert, now));
        return (folder && takeTask(state, folder)) || (marker && takeMarker(marker));
      },
      input({ lead }, since, fresh) {
        const ask = async () => (await import("../presence/input.ts")).lastInput(lead.origin.place, since);
        const { value, current } = fetch(`input ${lead.id}`, fresh ? FRESH_PRESENCE : poll, PATIENCE.input, ask);
        return fresh && !current ? PENDING : value;
      },
      idle(place: Place) {
        const ask = async () => (await import("../presence/idle.ts")).idleTime(place);
        const { DISPLAY, WAYLAND_DISPLAY, XDG_SESSION_ID } = place.env;
        const { value, current } = fetch(
          `idle ${DISPLAY} ${WAYLAND_DISPLAY} ${XDG_SESSION_ID}`,
          FRESH_PRESENCE,
          PATIENCE.idle,
          ask,
        );
        return current ? value : PENDING;
      },
    };
  };
}
