// Brings one alert up to date, and takes each of its deliveries through the stages.
import type { Config } from "../model/config.ts";
import { isNotice, isRequest } from "../model/kinds.ts";
import { isIgnored } from "../model/projects.ts";
import type { Cause } from "../model/proofs.ts";
import type { Alert } from "./alerts.ts";
import { canBeRead, isAround } from "./attention.ts";
import { drop, endReason, entry, postpone, raisedEntry } from "./entries.ts";
import type { Inputs } from "./inputs.ts";
import { type Observation, observe } from "./observe.ts";
import type { Plan, Queued, Stage, StageContext, Verdict } from "./plan.ts";
import { deliveriesOf, EVIDENCE_LAG, findDelivery, queueOf } from "./queue.ts";
import { headlessStage } from "./runs.ts";
import * as timing from "./stages_timing.ts";
import * as wanted from "./stages_wanted.ts";
import { hasEnded } from "./turns.ts";

/** A delivery goes out when every stage says so. Otherwise the first that does not gives the reason. */
const STAGES: Stage[] = [
  wanted.eventsStage,
  wanted.projectStage,
  headlessStage,
  wanted.completionStage,
  wanted.shortTurnStage,
  wanted.openQuestionStage,
  timing.evidenceStage,
  timing.watchingStage,
  timing.delayStage,
  timing.lastLookStage,
  timing.pauseStage,
  timing.lateNoticeStage,
  timing.recentInputStage,
  timing.awayStage,
  timing.rateLimitStage,
  timing.retryStage,
];

/** Adds to the plan what has become of an alert, and the deliveries that it still has to make. */
export function review(plan: Plan, alert: Alert, alerts: Alert[], inputs: Inputs): void {
  const { now } = inputs;
  const { primary, session, raises } = alert;
  // An alert with nothing left to send is still looked at, so that it can be taken back, while its session lasts.
  const isIdle = raises.every((raise) => raise.settled) && (primary.deliberate || hasEnded(session));
  if (raises[0].closedAt || (isIdle && !alert.end)) return;
  const config = inputs.config(primary.origin);
  const cause = alert.end ? undefined : silencedBy(alert, config, inputs);
  if (cause) alert.end = raises[0].ruled = { cause, at: now };
  const queue = queueOf(alert, config).filter((it) => !isNotice(primary.kind) || wanted.eventsStage(it) === "send");
  const lastDue = Math.max(...queue.map(({ dueAt }) => dueAt).filter((at) => at <= now));
  const isObserved = !alert.end && !isNotice(primary.kind);
  const observation: Observation = isObserved ? observe(alert, config, inputs, lastDue) : { evidence: {} };
  if (isObserved) plan.observed++;

  // A notice that no channel takes, and a guess that the evidence has disproved at once, leave no trace.
  const isVoid = isNotice(primary.kind) ? !queue.length : alert.end?.cause === "unasked" && !isRequest(primary.kind);
  if (!isVoid && queue.length > 0) raises[0].labels = inputs.labels(alert);
  // A request's evidence is not asked at all until it has had time to catch up.
  const wordsLag = observation.evidence.hold ? 1000 : isRequest(primary.kind) ? EVIDENCE_LAG : 0;
  const awaitsWords = primary.wordsFollow && !alert.end && now - primary.at < wordsLag;
  if (!isVoid && !awaitsWords) open(plan, alert, config, inputs);
  if (alert.end) return close(plan, alert, queue, now);
  if (canBeRead(alert, observation.attention)) plan.unread.push(alert);
  plan.isPersonAround ||= isAround(observation.attention, config);

  // Observing may have restarted the delays.
  const left = isNotice(primary.kind) ? queue : queueOf(alert, config);
  const before = plan.queued.length;
  for (const queued of left) schedule(plan, queued, { ...observation, inputs, now, alerts });
  if (plan.queued.length === before && !deliveriesOf(alert).some(({ status }) => status === "sending")) {
    for (const raise of raises) raise.settled = true;
  }
}

function silencedBy({ primary, session: { agent } }: Alert, config: Config, inputs: Inputs): Cause | undefined {
  if (!inputs.isOn(agent) || config.agents[agent]?.enabled === false) return "off";
  if (isIgnored(config, inputs.projectFolders(primary.origin))) return "ignored";
}

/** Writes a new alert into the history, with the full task that it completes. */
function open(plan: Plan, alert: Alert, config: Config, inputs: Inputs): void {
  const { primary, session, raises } = alert;
  if (raises.some((raise) => raise.logged)) return;
  raises[0].logged = true;
  if (config.completion === "task" && primary.kind === "done" && !primary.deliberate) {
    primary.task = session.task = inputs.takeTask(alert) ?? session.task;
  }
  plan.entries.push(raisedEntry(alert, config.privacy === "minimal", inputs.userHome));
}

/** Writes an alert's end into the history, and cancels its deliveries. */
function close(plan: Plan, alert: Alert, queue: Queued[], now: number): void {
  const { primary, session, raises } = alert;
  const { cause, at } = alert.end!;
  raises[0].closedAt = now;
  // A task is not over while the agent goes on with it.
  if (primary.task === session.task && cause !== "work" && cause !== "replaced") session.task = undefined;
  if (!raises.some((raise) => raise.logged)) return;
  const reason = endReason(alert);
  plan.entries.push(entry(alert, at, { type: "ended", reason }));
  for (const queued of queue) {
    const verdict = wanted.eventsStage(queued);
    if (verdict !== "send" && "skip" in verdict) drop(plan, queued, "skipped", verdict.skip, at);
    else drop(plan, queued, "cancelled", reason, at);
  }
}

function schedule(plan: Plan, queued: Queued, context: StageContext): void {
  const { now, evidence } = context;
  const { shown, channel } = queued;
  const verdict = STAGES.reduce<Verdict>((so, stage) => so === "send" ? stage(queued, context) : so, "send");
  if (verdict !== "send" && "skip" in verdict) return drop(plan, queued, "skipped", verdict.skip, now);
  plan.queued.push(Object.assign(queued, { evidence }));
  if (isRequest(shown.kind) && now < shown.at + EVIDENCE_LAG) {
    plan.wakeAt = Math.min(plan.wakeAt, shown.at + EVIDENCE_LAG);
  }
  if (verdict === "send") return;
  const delivery = findDelivery(queued);
  if (verdict.wait === timing.DELAY && delivery?.postponed) {
    delivery.postponed = undefined;
    plan.isChanged = true;
  }
  // A wait that ends within the delay has cost the person nothing, and is not worth an entry.
  const isFelt = now >= shown.at + Math.max(evidence.hold ? 1000 : 0, channel.delay * 1000);
  postpone(plan, queued, verdict, now, isFelt);
}
