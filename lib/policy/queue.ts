// Which deliveries an alert still has to make, and when each falls due.
import type { ChannelConfig, Config } from "../model/config.ts";
import { isNotice, isRequest } from "../model/kinds.ts";
import type { Delivery, Raised, State } from "../store/state.ts";
import type { Alert } from "./alerts.ts";
import type { Queued } from "./plan.ts";

export type StoredDelivery = { alert: Alert; shown: Raised; delivery: Delivery };

/** How far an agent's own evidence can lag behind its hook. No approval or question goes out sooner. */
export const EVIDENCE_LAG = 500;

/** The deliveries of all the raises of an alert. */
export function deliveriesOf({ raises }: Alert): Delivery[] {
  return raises.flatMap((raise) => raise.deliveries);
}

/** The deliveries of these alerts that are `wanted`, each with its alert and the raise whose words it has. */
export function storedDeliveries(alerts: Alert[], wanted: (delivery: Delivery) => boolean): StoredDelivery[] {
  const of = (alert: Alert, shown: Raised) =>
    shown.deliveries.filter(wanted).map((delivery) => ({ alert, shown, delivery }));
  return alerts.flatMap((alert) => alert.raises.flatMap((shown) => of(alert, shown)));
}

/** What is stored of a queued delivery, if anything has happened to it. */
export function findDelivery({ shown, channel }: Pick<Queued, "shown" | "channel">): Delivery | undefined {
  return shown.deliveries.find((delivery) => delivery.channel === channel.name);
}

/** The same, which is added if there is none. */
export function ensureDelivery(queued: Queued): Delivery {
  if (!findDelivery(queued)) queued.shown.deliveries.push({ channel: queued.channel.name, status: "queued" });
  return findDelivery(queued)!;
}

/** Whether a delivery's send or withdrawal is claimed and has no outcome yet. */
export function isInFlight({ status }: Delivery): boolean {
  return status === "sending" || status === "withdrawing";
}

/** Whether a delivery fell due while the machine slept, or while nothing could be sent. */
export function isBacklog(queued: Queued, { pausedUntil }: State): boolean {
  return queued.delayedUntil <= pausedUntil || findDelivery(queued)?.backlog !== undefined;
}

/** When an alert's delays began. */
export function startOfDelays({ raises }: Alert): number {
  return Math.max(raises[0].at, ...raises.map((raise) => raise.restartedAt ?? 0));
}

/** The deliveries of an alert that are neither made nor given up. */
export function queueOf(alert: Alert, config: Config): Queued[] {
  const raises = alert.raises.filter((raise) => !raise.settled && (raise === alert.primary || raise.kind === "idle"));
  const taken = deliveriesOf(alert).filter(({ status }) => status !== "queued" && status !== "skipped");
  return config.channels.flatMap((channel) => {
    const shown = raises.find((shown) => findDelivery({ shown, channel })?.status !== "skipped");
    if (!shown || taken.some((delivery) => delivery.channel === channel.name)) return [];
    const watchedAt = channel.reach === "program" ? 0 : alert.raises[0].watchedAt ?? 0;
    const start = Math.max(startOfDelays(alert), watchedAt, shown === alert.primary ? 0 : shown.at);
    const delay = Math.max(channel.delay * 1000, isRequest(shown.kind) ? EVIDENCE_LAG : 0);
    const delayedUntil = isNotice(shown.kind) ? start : start + delay;
    const queued = { alert, shown, channel, config, delayedUntil, dueAt: 0, evidence: {} };
    queued.dueAt = Math.max(delayedUntil, rateLimitedUntil(queued), findDelivery(queued)?.retryAt ?? 0);
    return [queued];
  });
}

/** The name under which the rate limit counts a delivery. */
export function rateKey(channel: ChannelConfig, { kind }: Raised): string {
  return `${kind} ${channel.name}`;
}

/** When the rate limit lets a delivery go. The digest after a pause does not wait for it. */
export function rateLimitedUntil(queued: Queued): number {
  const { alert, shown, channel, config } = queued;
  const last = alert.session.delivered[rateKey(channel, shown)];
  const isExempt = shown.kind === "question" || isNotice(shown.kind) || findDelivery(queued)?.backlog;
  return !last || isExempt ? 0 : last.at + config.rateLimit * 1000;
}
