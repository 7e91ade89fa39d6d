// Which deliveries an alert still has to make, and when each may go.
import type { ChannelConfig, Config } from "../model/config.ts";
import type { Evidence } from "../model/evidence.ts";
import { DEFAULT_TOOL_MATCH, isNotice, isRequest } from "../model/kinds.ts";
import type { Delivery, Raised } from "../store/state.ts";
import { type Alert, lastPrompt } from "./alerts.ts";
import { EVIDENCE_LAG, startOf } from "./watch.ts";
import type { Queued } from "./world.ts";

/** The deliveries of all the raises of an alert. */
export function deliveriesOf({ raises }: Alert): Delivery[] {
  return raises.flatMap((raise) => raise.deliveries);
}

/** A raise's delivery on a channel, which is added if there is none. */
export function deliveryOf(raise: Raised, channel: string): Delivery {
  const found = raise.deliveries.find((delivery) => delivery.channel === channel);
  return found ?? raise.deliveries[raise.deliveries.push({ channel, status: "queued" }) - 1];
}

/** Whether a delivery's send or withdrawal is claimed and has no outcome yet. */
export function isInFlight({ status }: Delivery): boolean {
  return status === "sending" || status === "withdrawing";
}

/** The deliveries of an alert that are neither made nor given up. */
export function queueOf(alert: Alert, config: Config): Queued[] {
  const faces = alert.raises.filter((raise) => !raise.settled && (raise === alert.lead || raise.kind === "idle"));
  if (faces.length === 0) return [];
  const taken = deliveriesOf(alert).filter(({ status }) => status !== "queued" && status !== "skipped");
  return config.channels.flatMap((channel) => {
    const on = (delivery: Delivery): boolean => delivery.channel === channel.name;
    const face = faces.find((raise) => raise.deliveries.find(on)?.status !== "skipped");
    if (!face || taken.some(on)) return [];
    const start = Math.max(startOf(alert), face === alert.lead ? 0 : face.at);
    const delay = Math.max(channel.delay * 1000, isRequest(face.kind) ? EVIDENCE_LAG : 0);
    const delayedUntil = isNotice(face.kind) ? start : start + delay;
    const dueAt = Math.max(
      delayedUntil,
      spacedUntil(alert, face, channel, config),
      face.deliveries.find(on)?.retryAt ?? 0,
    );
    return [{ alert, face, channel, config, delayedUntil, dueAt, evidence: {} }];
  });
}

/** The name under which the rate limit counts a delivery. */
export function rateKey(channel: ChannelConfig, { kind }: Raised): string {
  return `${kind} ${channel.name}`;
}

/** When the rate limit lets a delivery go. */
export function spacedUntil({ session }: Alert, face: Raised, channel: ChannelConfig, config: Config): number {
  const last = session.delivered[rateKey(channel, face)];
  return !last || face.kind === "question" || isNotice(face.kind) ? 0 : last.at + config.rateLimit * 1000;
}

/** Whether a channel's settings take a raise. */
export function takes({ events }: ChannelConfig, { kind, tool = "" }: Raised): boolean {
  const { enabled, match = RegExp(DEFAULT_TOOL_MATCH) } = events[kind];
  return enabled && (!kind.startsWith("tool_") || match.test(tool));
}

/** Why a delivery will never be made, if that is so. */
export function skipReason({ alert, face, channel, config }: Queued, evidence: Evidence): string | undefined {
  const { lead, session } = alert;
  if (!takes(channel, face)) return `"${face.kind}" is not among its events`;
  if (lead.kind !== "done" || lead.deliberate) return undefined;
  if (config.completion === "task" && !lead.task && !evidence.fullTask && evidence.hold === undefined) {
    return '"completion" is "task", and no task was marked';
  }
  const began = lastPrompt(session, lead.at)?.at ?? -Infinity;
  if (face === lead && lead.at - began < config.minTurn * 1000) return "the turn was shorter than min_turn_seconds";
}

/** The question that stands in for this `done` on this channel: one that was sent there, or still will be. */
export function standIn({ face, channel }: Queued, alerts: Alert[]): "sent" | "queued" | undefined {
  for (const other of face.kind === "done" && face.turn ? alerts : []) {
    if (other.lead.covers !== face.turn || (other.end && other.end.at < face.at)) continue;
    const delivery = deliveriesOf(other).find((delivery) => delivery.channel === channel.name);
    if (delivery?.arrived) return "sent";
    if (!other.end && !other.lead.settled && delivery?.status !== "over" && delivery?.status !== "skipped") {
      return "queued";
    }
  }
}
