// The policy's view of the real world. Answers are remembered, so that hundreds of waiting alerts cost little.
import { evidenceOf, taskMarkerOf } from "../agents/evidence.ts";
import { userHome } from "../base/env.ts";
import type { OpenAlert } from "../model/evidence.ts";
import type { Evidence } from "../model/evidence.ts";
import type { Alert } from "../policy/alerts.ts";
import { PENDING, type World } from "../policy/world.ts";
import { isOn, readSwitches } from "../store/switches.ts";
import { takeMarker, takeTask } from "../store/tasks.ts";
import { configCache } from "./configs.ts";

/** How long an answer about idle time is used. */
const IDLE_AGE = 1000;
/** A presence check that takes longer counts as unknown. Idle time takes a program, and holds only `away` channels. */
const PATIENCE = { input: 1000, idle: 5000 };

interface Answer<T> {
  value?: T;
  /** When it was asked for. */
  at: number;
  asking?: boolean;
  /** A send waits for it. */
  awaited?: boolean;
}

/** An open alert as its agent's evidence needs it. */
export function openAlertOf({ session, lead, raises }: Alert, now: number): OpenAlert {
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
  const evidence = new Map<string, Answer<Evidence>>();
  const inputs = new Map<string, Answer<{ at: number; key: boolean }>>();
  const idles = new Map<string, Answer<number>>();

  /** Starts to ask, unless that is under way. */
  function refresh<T>(answer: Answer<T>, now: number, patience: number, ask: () => Promise<T | undefined>): void {
    if (answer.asking) return;
    answer.asking = true;
    const { promise: tooLate, resolve } = Promise.withResolvers<undefined>();
    const timer = setTimeout(() => resolve(undefined), patience);
    Promise.race([ask().catch(() => undefined), tooLate]).then((value) => {
      clearTimeout(timer);
      const news = answer.awaited || JSON.stringify(value) !== JSON.stringify(answer.value);
      Object.assign(answer, { value, at: now, asking: false, awaited: false });
      if (news) wake();
    });
  }

  return (now, waiting) => {
    const switches = readSwitches(state);
    const poll = pollInterval(waiting) * 0.9;
    const older = ({ at }: Answer<unknown>, age: number): boolean => at < now - age || at > now;
    for (const answers of [evidence, inputs, idles]) {
      for (const [key, answer] of answers) if (!answer.asking && older(answer, 60_000 + poll)) answers.delete(key);
    }
    return {
      now,
      home: userHome(),
      mutedUntil: switches.mutedUntil,
      isOn: (agent) => isOn(switches, agent),
      config: (origin) => config(origin.config),
      evidence(alert, dueAt) {
        const answer = answerIn(evidence, alert.lead.id);
        // A hold restarts the delays, so a remembered one would make them late.
        if (answer.at < dueAt || older(answer, answer.value?.hold ? 0 : poll)) {
          Object.assign(answer, { value: evidenceOf(alert.session.agent, openAlertOf(alert, now)), at: now });
        }
        return answer.value!;
      },
      task(alert) {
        const { folder } = alert.lead.origin;
        const marker = taskMarkerOf(alert.session.agent, openAlertOf(alert, now));
        return (folder && takeTask(state, folder)) || (marker && takeMarker(marker));
      },
      input({ lead }, since, dueAt) {
        const answer = answerIn(inputs, lead.id);
        const ask = async () => (await import("../platform/input.ts")).lastInput(lead.origin.place, since);
        if (answer.at < dueAt || older(answer, poll)) refresh(answer, now, PATIENCE.input, ask);
        answer.awaited = answer.at < dueAt;
        return answer.awaited ? PENDING : answer.value;
      },
      idle(place) {
        const { DISPLAY, WAYLAND_DISPLAY, XDG_SESSION_ID } = place.env;
        const answer = answerIn(idles, [DISPLAY, WAYLAND_DISPLAY, XDG_SESSION_ID].join());
        const ask = async () => (await import("../platform/idle.ts")).idleTime(place);
        if (older(answer, IDLE_AGE)) refresh(answer, now, PATIENCE.idle, ask);
        answer.awaited = older(answer, IDLE_AGE + PATIENCE.idle);
        return answer.awaited ? PENDING : answer.value;
      },
    };
  };
}

function answerIn<T>(answers: Map<string, Answer<T>>, key: string): Answer<T> {
  return answers.get(key) ?? answers.set(key, { at: -Infinity }).get(key)!;
}
