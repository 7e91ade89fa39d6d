// Gathers the policy's inputs from the configuration, the agents' files and the desktop.
import { AGENTS, findAgent, loadEvidence } from "../agents/registry.ts";
import { userHome } from "../base/env.ts";
import { projectFolders } from "../base/project_folders.ts";
import { configCache } from "../config/read/cache.ts";
import { clean } from "../message/labels.ts";
import { sessionLabelsOf } from "../message/session_labels.ts";
import type { Evidence } from "../model/evidence.ts";
import type { Attention } from "../model/place.ts";
import type { Origin } from "../model/signal.ts";
import type { Alert } from "../policy/alerts.ts";
import { type Inputs, PENDING, type TerminalInput } from "../policy/inputs.ts";
import { hasEnded } from "../policy/turns.ts";
import { rememberNotices } from "../store/notices.ts";
import type { Raised } from "../store/state.ts";
import { isOn, readSwitches } from "../store/switches.ts";
import { takeMarker, takeTask } from "../store/tasks.ts";
import { answerCache } from "./answers.ts";
import type { Services } from "./services.ts";
import { nextRunHold } from "./turns/next_run.ts";

const EVIDENCE = new Map(await Promise.all(AGENTS.map(async ({ id }) => [id, await loadEvidence(id)] as const)));

/** Idle time changes slowly, so an answer of this age is still good enough to send on. */
const IDLE_AGE = 6000;

/** How often open alerts are looked at: once a second, and less often as there are more. */
export function pollInterval(observed: number): number {
  return Math.max(1000, observed * 40);
}

/** Returns a function that gives the inputs at a moment when this many alerts are being looked at. */
export function inputSource(stateFolder: string, services: Services): (now: number, observed: number) => Inputs {
  const config = configCache((location, loaded) => rememberNotices(stateFolder, location, loaded), services.elapsed);
  const evidence = new WeakMap<Raised, { value: Evidence; askedAt: number }>();
  const folders = new WeakMap<Origin, string[]>();
  const lastInput = answerCache<TerminalInput>(services.wake);
  const attention = answerCache<Attention>(services.wake);
  const windowName = answerCache<string>(services.wake);
  const idleTime = answerCache<number>(services.wake);

  return (now, observed) => {
    const switches = readSwitches(stateFolder);
    const refreshBefore = now - pollInterval(observed) * 0.9;
    const about = ({ primary }: Alert, uselessBefore: number) => ({
      key: primary.id,
      now,
      refreshBefore,
      uselessBefore,
    });
    return {
      now,
      userHome: userHome(),
      mutedUntil: switches.mutedUntil,
      isOn: (agent) => isOn(switches, agent),
      config,
      evidence(alert, dueAt) {
        const known = evidence.get(alert.primary);
        // A hold restarts the delays, so a remembered one would make them late.
        const isGood = known && !known.value.hold && known.askedAt >= Math.max(dueAt, refreshBefore) &&
          known.askedAt <= now;
        if (!isGood) evidence.set(alert.primary, { value: evidenceOf(alert, now), askedAt: now });
        return evidence.get(alert.primary)!.value;
      },
      takeTask(alert) {
        const [{ folder }, { taskMarker }] = [alert.primary.origin, evidenceOf(alert, now)];
        return (folder && takeTask(stateFolder, folder)) || (taskMarker && takeMarker(taskMarker));
      },
      input(alert, since, dueAt) {
        const { keyboardThread } = findAgent(alert.session.agent) ?? {};
        const { place } = alert.primary.origin;
        // A headless run has given its terminal back to the shell, where the person who has read its result types on.
        const pid = alert.raises[0].read && hasEnded(alert.session) ? place.leader ?? place.pid : place.pid;
        const ask = () => services.lastInput({ ...place, pid }, since, keyboardThread);
        const answer = lastInput({ ...about(alert, dueAt), ask });
        return answer === PENDING ? answer : answer.value;
      },
      attention(alert, dueAt) {
        const answer = attention({
          ...about(alert, dueAt),
          ask: () => services.attentionAt(alert.primary.origin.place),
        });
        return answer === PENDING ? answer : answer.value && { ...answer.value, at: answer.askedAt };
      },
      labels(alert) {
        const { origin } = alert.primary;
        const ask = () => services.windowName(origin.place);
        const answer = origin.place.env.TMUX && windowName({ ...about(alert, -Infinity), refreshBefore: 0, ask });
        const labels = alert.raises[0].labels ?? sessionLabelsOf(origin);
        return typeof answer === "object" && answer.value ? { ...labels, window: clean(answer.value) } : labels;
      },
      projectFolders: (origin) =>
        folders.get(origin) ?? folders.set(origin, projectFolders(origin.folder)).get(origin)!,
      idle(place) {
        const { DISPLAY, WAYLAND_DISPLAY, XDG_SESSION_ID } = place.env;
        const key = [DISPLAY, WAYLAND_DISPLAY, XDG_SESSION_ID].join();
        const ask = () => services.idleTime(place);
        const answer = idleTime({ key, now, refreshBefore: now - 900, uselessBefore: now - IDLE_AGE, ask });
        return answer === PENDING ? answer : answer.value;
      },
    };
  };
}

function evidenceOf(open: Alert, now: number): Evidence {
  const { session, primary, raises } = open;
  const probe = Object.assign({}, ...raises.map((raise) => raise.probe));
  const alert = { session: session.id, kind: primary.kind, raisedAt: primary.at, now, probe, marks: session.marks };
  try {
    const evidence = EVIDENCE.get(session.agent)?.(alert) ?? {};
    return { ...evidence, hold: evidence.hold ?? nextRunHold(open, now) };
  } catch {
    // An agent's files can hold anything. With no evidence the alert goes out, and so do all other sessions'.
    return {};
  }
}
