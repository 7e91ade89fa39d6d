// Gathers the policy's inputs. Answers are remembered, so that hundreds of waiting alerts cost little.
import { AGENTS, findAgent, loadEvidence } from "../agents/registry.ts";
import { userHome } from "../base/env.ts";
import { configCache } from "../config/read/cache.ts";
import type { Evidence } from "../model/evidence.ts";
import type { Alert } from "../policy/alerts.ts";
import { type Inputs, PENDING, type TerminalInput } from "../policy/inputs.ts";
import { rememberNotices } from "../store/notices.ts";
import { isOn, readSwitches } from "../store/switches.ts";
import { takeMarker, takeTask } from "../store/tasks.ts";
import type { Services } from "./services.ts";

const EVIDENCE = new Map(await Promise.all(AGENTS.map(async ({ id }) => [id, await loadEvidence(id)] as const)));

/** When an answer about idle time is asked for again, and when it is too old to be used meanwhile. */
const IDLE = { refresh: 1000, useless: 6000 };

interface Answer<T> {
  value?: T;
  askedAt: number;
  asking?: boolean;
  /** A send waits for it. */
  awaited?: boolean;
}

/** How often waiting alerts are looked at: once a second, and less often as there are more. */
export function pollInterval(waiting: number): number {
  return Math.max(1000, waiting * 40);
}

/** Returns a function that gives the inputs at a moment when this many alerts are waiting. */
export function inputSource(stateFolder: string, services: Services): (now: number, waiting: number) => Inputs {
  const config = configCache((location, loaded) => rememberNotices(stateFolder, location, loaded), services.elapsed);
  const evidence = new Map<string, Answer<Evidence>>();
  const inputs = new Map<string, Answer<TerminalInput>>();
  const idles = new Map<string, Answer<number>>();

  /** Starts to ask, unless that is under way. */
  function refresh<T>(answer: Answer<T>, now: number, ask: () => PromiseLike<T | undefined>): void {
    if (answer.asking) return;
    answer.asking = true;
    ask().then((value) => {
      const isNews = answer.awaited || JSON.stringify(value) !== JSON.stringify(answer.value);
      Object.assign(answer, { value, askedAt: now, asking: false, awaited: false });
      if (isNews) services.wake();
    });
  }

  return (now, waiting) => {
    const switches = readSwitches(stateFolder);
    const poll = pollInterval(waiting) * 0.9;
    const isOlder = ({ askedAt }: Answer<unknown>, age: number): boolean => askedAt < now - age || askedAt > now;
    for (const answers of [evidence, inputs, idles]) {
      for (const [key, answer] of answers) if (!answer.asking && isOlder(answer, 60_000 + poll)) answers.delete(key);
    }
    return {
      now,
      userHome: userHome(),
      mutedUntil: switches.mutedUntil,
      isOn: (agent) => isOn(switches, agent),
      config,
      evidence(alert, dueAt) {
        const answer = ensureAnswer(evidence, alert.primary.id);
        // A hold restarts the delays, so a remembered one would make them late.
        if (answer.askedAt < dueAt || answer.value?.hold || isOlder(answer, poll)) {
          Object.assign(answer, { value: evidenceOf(alert, now), askedAt: now });
        }
        return answer.value!;
      },
      takeTask(alert) {
        const [{ folder }, { taskMarker }] = [alert.primary.origin, evidenceOf(alert, now)];
        return (folder && takeTask(stateFolder, folder)) || (taskMarker && takeMarker(taskMarker));
      },
      input({ primary, session }, since, dueAt) {
        const answer = ensureAnswer(inputs, primary.id);
        const ask = () => services.lastInput(primary.origin.place, since, findAgent(session.agent)?.keyboardThread);
        answer.awaited = answer.askedAt < dueAt;
        if (answer.awaited || isOlder(answer, poll)) refresh(answer, now, ask);
        return answer.awaited ? PENDING : answer.value;
      },
      idle(place) {
        const { DISPLAY, WAYLAND_DISPLAY, XDG_SESSION_ID } = place.env;
        const answer = ensureAnswer(idles, [DISPLAY, WAYLAND_DISPLAY, XDG_SESSION_ID].join());
        answer.awaited = isOlder(answer, IDLE.useless);
        if (isOlder(answer, IDLE.refresh * 0.9)) refresh(answer, now, () => services.idleTime(place));
        return answer.awaited ? PENDING : answer.value;
      },
    };
  };
}

function evidenceOf({ session, primary, raises }: Alert, now: number): Evidence {
  const probe = Object.assign({}, ...raises.map((raise) => raise.probe));
  const alert = { session: session.id, kind: primary.kind, raisedAt: primary.at, now, probe, marks: session.marks };
  return EVIDENCE.get(session.agent)?.(alert) ?? {};
}

function ensureAnswer<T>(answers: Map<string, Answer<T>>, key: string): Answer<T> {
  return answers.get(key) ?? answers.set(key, { askedAt: -Infinity }).get(key)!;
}
