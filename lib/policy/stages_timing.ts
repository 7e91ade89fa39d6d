// The stages that ask whether this is the moment for a message.
import { isNotice } from "../model/kinds.ts";
import { PENDING } from "./inputs.ts";
import { pauseAt } from "./pause.ts";
import { ensureDelivery, findDelivery, rateLimitedUntil } from "./queue.ts";
import { LOOK_AGAIN, type Stage } from "./plan.ts";

/** A notice that could not go out within this time is no news any more. */
const NOTICE_LIFETIME = 30_000;

/** The agent's own files may say that it is too early to tell. Most such waits are over within milliseconds. */
export const evidenceStage: Stage = ({ shown }, { evidence: { hold }, now }) =>
  hold ? { wait: hold, until: now + Math.min(LOOK_AGAIN, Math.max(10, (now - shown.at) / 4)) } : "send";

/** The person gets the channel's `delay` to come back by themselves. */
export const delayStage: Stage = ({ delayedUntil }, { now }) =>
  now < delayedUntil ? { wait: "its delay", until: delayedUntil, routine: true } : "send";

/** Nothing is sent before the terminal has been looked at once more. */
export const lastLookStage: Stage = (_queued, { checking, now }) =>
  checking ? { wait: "a look at the terminal", until: now + LOOK_AGAIN, routine: true } : "send";

/** A mute and quiet hours hold an alert for one digest at their end, and drop a notice. */
export const pauseStage: Stage = (queued, { inputs, now }) => {
  const pause = pauseAt(now, inputs.mutedUntil, queued.config);
  if (!pause) return "send";
  if (isNotice(queued.shown.kind)) return { skip: pause.reason };
  ensureDelivery(queued).backlog = true;
  return { wait: pause.reason, until: pause.until };
};

export const lateNoticeStage: Stage = ({ shown }, { now }) =>
  isNotice(shown.kind) && now - shown.at > NOTICE_LIFETIME ? { skip: "it is too late for a notice" } : "send";

/** A channel with `"when": "away"` waits until the machine is idle. Where that cannot be told, it does not. */
export const awayStage: Stage = ({ shown, channel, config }, { inputs, now }) => {
  const idle = channel.when === "away" ? inputs.idle(shown.origin.place) : undefined;
  if (idle === undefined || (idle !== PENDING && idle >= config.awayAfter * 1000)) return "send";
  return { wait: "you are at the machine", until: now + LOOK_AGAIN, routine: idle === PENDING };
};

export const rateLimitStage: Stage = (queued, { now }) => {
  const until = rateLimitedUntil(queued);
  return now < until ? { wait: "the rate limit", until } : "send";
};

export const retryStage: Stage = (queued, { now }) => {
  const until = findDelivery(queued)?.retryAt ?? 0;
  return now < until ? { wait: "the next try", until, routine: true } : "send";
};
