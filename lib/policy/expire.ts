// Forgets what can no longer change a decision, which keeps the state small.
import { isNotice } from "../model/kinds.ts";
import type { Raised, Session, State } from "../store/state.ts";
import { type Alert, endingProof, lastPrompt, LIFETIME } from "./alerts.ts";
import { deliveriesOf, isInFlight } from "./queue.ts";
import { isTurnRunning, turnStartAt } from "./turns.ts";

/** How long after an event its late copies, and the signals that it overtook, can still arrive. */
const LATE = 60_000;
/** How many sessions with nothing queued are remembered. */
const MAX_RESTING = 300;

/** Removes old facts from the state. `alerts` are all of its alerts. */
export function expire(state: State, alerts: Alert[], now: number): void {
  const bySession = Map.groupBy(alerts, ({ session }) => session);
  const resting: [string, Session][] = [];
  for (const [key, session] of Object.entries(state.sessions)) {
    const own = bySession.get(session) ?? [];
    trim(session, own, now);
    const isWorking = isTurnRunning(session) && now - session.at < LIFETIME;
    if (own.every(isAtRest) && now - session.at > LATE && !isWorking) resting.push([key, session]);
  }
  resting.sort(([, a], [, b]) => b.at - a.at).forEach(([key, { at, raises }], index) => {
    if (index >= MAX_RESTING || (now - at > LIFETIME && raises.length === 0)) delete state.sessions[key];
  });
  state.clears = state.clears.filter(({ at }) => now - at < LIFETIME);
  for (const [key, { at }] of Object.entries(state.told)) if (now - at > LIFETIME) delete state.told[key];
  for (
    const [key, { recent, failedAt = -Infinity, reportedAt = -Infinity, blockedUntil = 0 }] of Object.entries(
      state.lanes,
    )
  ) {
    const hasTrouble = now - Math.max(failedAt, reportedAt) < LIFETIME;
    if (!hasTrouble && blockedUntil < now && recent.every(({ at }) => now - at > LATE)) {
      delete state.lanes[key];
    }
  }
}

function isAtRest(alert: Alert): boolean {
  return (alert.end !== undefined || alert.primary.settled === true) &&
    !deliveriesOf(alert).some((delivery) => isInFlight(delivery) || (alert.end && delivery.status === "sent"));
}

function trim(session: Session, alerts: Alert[], now: number): void {
  const kept: Raised[] = [];
  for (const alert of alerts) {
    const { primary, raises } = alert;
    const closedAt = isNotice(primary.kind) ? raises.at(-1)!.at : raises[0].closedAt ?? now;
    // The alert that replaced another is the only record of that end, so it must not go first.
    const needed = (): boolean => kept.some(({ slot, closedAt }) => closedAt && slot && slot === primary.slot);
    if (!isAtRest(alert) || now - closedAt < LATE || needed()) kept.push(...raises);
  }
  if (kept.length < session.raises.length) session.raises = session.raises.filter((raise) => kept.includes(raise));

  if (session.proofs[0]?.at < now - LATE) {
    const used = new Set(kept.flatMap((raise) => [endingProof(raise, session), lastPrompt(session, raise.at)]));
    used.add(lastPrompt(session, now)).add(
      session.proofs.findLast(({ proof }) => proof === "closed" || proof === "left"),
    );
    used.add(turnStartAt(session, now - LATE));
    session.proofs = session.proofs.filter((fact) => fact.at >= now - LATE || used.has(fact));
  }
  for (const [name, { at }] of Object.entries(session.marks)) {
    // An agent's process is noted once, however long it lives.
    if (now - at > LIFETIME && name !== "process") delete session.marks[name];
  }
}
