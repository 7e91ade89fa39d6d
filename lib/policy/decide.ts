// The policy's one step. It changes nothing but the state, and learns the time and all else from the `World`.
import { isNotice, isRequest } from "../model/kinds.ts";
import type { Entry } from "../store/history.ts";
import type { State } from "../store/state.ts";
import { type Alert, alertsOf } from "./alerts.ts";
import { endReason, entry, raisedEntry } from "./entries.ts";
import { expire } from "./expire.ts";
import { claim, laneKey, laneOf, nextMove, roomForNotice } from "./lanes.ts";
import { pauseAt } from "./pause.ts";
import { deliveriesOf, deliveryOf, isInFlight, queueOf, skipReason, spacedUntil, standIn, takes } from "./queue.ts";
import { EVIDENCE_LAG, watch } from "./watch.ts";
import { withdrawals } from "./withdraw.ts";
import { PENDING, type Plan, type Queued, type World } from "./world.ts";

/** Waking this much later than planned means that the machine slept. A notice this old is dropped. */
const OVERSLEPT = 30_000;

/** Decides what to send, take back and drop now, and claims it in the state. */
export function decide(state: State, world: World): Plan {
  const { now } = world;
  const plan: Plan = { dispatches: [], entries: [], open: [], queued: [], wakeAt: Infinity };
  // A pause that still holds sets this forward again below.
  if (state.pausedUntil > now || now - (state.wakeAt ?? now) > OVERSLEPT) state.pausedUntil = now;

  const all: Alert[] = [];
  for (const session of Object.values(state.sessions)) {
    const alerts = alertsOf(state, session, now);
    for (const alert of alerts) review(state, world, plan, alert, alerts);
    all.push(...alerts);
  }

  const busy = new Set(all.flatMap(deliveriesOf).filter(isInFlight).map(({ lane }) => lane));
  const due = plan.queued.filter(({ dueAt, hold }) => dueAt <= now && hold === undefined);
  for (const [key, waiting] of Map.groupBy(due, laneKey)) {
    if (!busy.has(key) && move(state, plan, key, waiting, now)) busy.add(key);
  }
  plan.dispatches.push(...withdrawals(all, busy, world));
  plan.open = all.filter(({ end, lead }) => !end && !isNotice(lead.kind));

  expire(state, all, now);
  state.at = now;
  state.wakeAt = plan.queued.length ? Math.min(plan.wakeAt, now + OVERSLEPT) : undefined;
  return plan;
}

/** Brings one alert up to date, and adds the deliveries that it still has to make to the plan. */
function review(state: State, world: World, plan: Plan, alert: Alert, alerts: Alert[]): void {
  const { now } = world;
  const { lead, session, raises: [first] } = alert;
  if (first.closedAt) return;
  if (alert.raises.every((raise) => raise.settled) && !alert.end) return;
  const config = world.config(lead.origin);
  const queue = queueOf(alert, config).filter((it) => !isNotice(lead.kind) || takes(it.channel, it.face));
  if (!alert.end && (!world.isOn(session.agent) || config.agents[session.agent]?.enabled === false)) {
    alert.end = first.ruled = { cause: "off", at: now };
  }
  const dueAt = Math.max(...queue.map(({ dueAt }) => dueAt).filter((at) => at <= now));
  const evidence = alert.end || queue.length === 0 ? {} : watch(alert, world, dueAt);

  // A notice that no channel takes, and a guess that the evidence has disproved at once, leave no trace.
  const nothing = isNotice(lead.kind) ? queue.length === 0 : alert.end?.cause === "unasked" && !isRequest(lead.kind);
  if (!alert.raises.some((raise) => raise.logged) && !nothing) {
    first.logged = true;
    if (config.completion === "task" && lead.kind === "done" && !lead.deliberate) {
      lead.task = session.task = world.task(alert) ?? session.task;
    }
    plan.entries.push(raisedEntry(alert, config.privacy === "minimal", world.home));
  }
  if (alert.end) return close(plan, alert, queue, now);

  // The watch may have restarted the delays.
  const left = (isNotice(lead.kind) ? queue : queueOf(alert, config)).filter((queued) => {
    const covered = standIn(queued, alerts);
    const skip = skipReason(queued, evidence) ?? (covered === "sent" ? "an open question stands for it" : undefined);
    if (skip) return drop(plan, queued, "skipped", skip, now);
    queued.evidence = evidence;
    queued.hold = covered ? "an open question stands for it" : evidence.hold;
    return schedule(state, world, plan, queued);
  });
  plan.queued.push(...left);
  if (left.length === 0 && !deliveriesOf(alert).some(({ status }) => status === "sending")) {
    for (const raise of alert.raises) raise.settled = true;
  }
}

function close(plan: Plan, alert: Alert, queue: Queued[], now: number): void {
  const { end, lead, session, raises } = alert;
  raises[0].closedAt = now;
  // A task is not over while the agent goes on with it.
  if (lead.task === session.task && end!.cause !== "work" && end!.cause !== "replaced") session.task = undefined;
  if (!raises.some((raise) => raise.logged)) return;
  const reason = endReason(alert);
  plan.entries.push(entry(alert, end!.at, { type: "ended", reason }));
  for (const queued of queue) {
    const skip = takes(queued.channel, queued.face) ? undefined : skipReason(queued, {});
    drop(plan, queued, skip ? "skipped" : "cancelled", skip ?? reason, end!.at);
  }
}

/** Finds what holds a delivery, and when to look again. Returns false if it is dropped instead. */
function schedule(state: State, world: World, plan: Plan, queued: Queued): boolean {
  const { now } = world;
  const { alert, face, channel, config } = queued;
  const wake = (at: number): number => plan.wakeAt = Math.min(plan.wakeAt, at);
  const pause = pauseAt(now, world.mutedUntil, config);
  if (isNotice(face.kind) && (pause || now - face.at > OVERSLEPT)) {
    return drop(plan, queued, "skipped", pause?.reason ?? "it is too late for a notice", now);
  }
  if (pause) state.pausedUntil = Math.max(state.pausedUntil, pause.until);
  // A hold is looked at often while it is new, as most are over within a few milliseconds.
  if (queued.hold) wake(now + Math.min(1000, Math.max(10, (now - face.at) / 4)));
  if (isRequest(face.kind) && now < face.at + EVIDENCE_LAG) wake(face.at + EVIDENCE_LAG);

  if (queued.hold && now >= face.at + Math.max(1000, channel.delay * 1000)) postpone(plan, queued, queued.hold, now);
  else if (now >= queued.delayedUntil && queued.hold === undefined) {
    if (queued.delayedUntil <= state.pausedUntil) {
      // The digest after a pause does not wait for the rate limit.
      queued.dueAt = Math.max(queued.delayedUntil, deliveryOf(face, channel.name).retryAt ?? 0);
    } else if (now < spacedUntil(alert, face, channel, config)) postpone(plan, queued, "the rate limit", now);
    queued.hold = pause?.reason ?? presenceHold(world, queued);
    if (queued.hold) postpone(plan, queued, queued.hold, now);
    if (queued.hold !== undefined) wake(Math.min(now + 1000, pause?.until ?? Infinity));
  }
  if (queued.dueAt > now) wake(queued.dueAt);
  return true;
}

function presenceHold(world: World, { face, channel, config }: Queued): string | undefined {
  if (channel.when !== "away") return undefined;
  const idle = world.idle(face.origin.place);
  if (idle === PENDING) return "";
  return idle !== undefined && idle < config.awayAfter * 1000 ? "you are at the machine" : undefined;
}

/** Makes the next move on a free lane. Returns whether a message is now in flight there. */
function move(state: State, plan: Plan, key: string, due: Queued[], now: number): boolean {
  const lane = laneOf(state, key);
  const waiting = due.filter((queued) =>
    !isNotice(queued.face.kind) || roomForNotice(lane, queued, now) ||
    drop(plan, queued, "skipped", "the channel is at its burst limit", now)
  );
  if (waiting.length === 0) return false;
  const next = nextMove(lane, waiting, state.pausedUntil, now);
  if ("send" in next) plan.dispatches.push(claim(state, next.send, next.backlog ?? false, now));
  else {
    plan.wakeAt = Math.min(plan.wakeAt, next.until);
    for (const queued of waiting) postpone(plan, queued, next.reason, now);
  }
  return "send" in next;
}

function postpone(plan: Plan, { alert, face, channel }: Queued, reason: string, now: number): void {
  const delivery = deliveryOf(face, channel.name);
  if (delivery.postponed === reason) return;
  delivery.postponed = reason;
  plan.entries.push(entry(alert, now, { type: "postponed", channel: channel.name, reason }));
}

function drop(plan: Plan, { alert, face, channel }: Queued, type: Entry["type"], reason: string, at: number): false {
  deliveryOf(face, channel.name).status = type === "skipped" ? "skipped" : "over";
  plan.entries.push(entry(alert, at, { type, channel: channel.name, reason }));
  return false;
}
