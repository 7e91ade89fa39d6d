// The stages that ask whether this is the moment for a message.
import { isNotice } from "../model/kinds.ts";
import { isWatching } from "./attention.ts";
import { priorityOf } from "./budget.ts";
import { PENDING } from "./inputs.ts";
import { pauseAt } from "./pause.ts";
import { ensureDelivery, findDelivery, rateLimitedUntil } from "./queue.ts";
import { LOOK_AGAIN, type Stage } from "./plan.ts";

export const WATCHING = "you are watching the session";
export const DELAY = "its delay";
export const NEXT_TRY = "the next try";
export const ASKED_TO_WAIT = "the service asked us to wait";
const IDLE_UNKNOWN = '"when": "away" had no effect, because the idle time is unknown there';
const RETRY_PATIENCE = 3_600_000;
/** A notice that could not go out within this time is no news any more. */
const NOTICE_LIFETIME = 30_000;

/** The agent's own files may say that it is too early to tell. Most such waits are over within milliseconds. */
export const evidenceStage: Stage = ({ shown }, { evidence: { hold }, now }) =>
  hold ? { wait: hold, until: now + Math.min(LOOK_AGAIN, Math.max(10, (now - shown.at) / 4)) } : "send";

/** While the person watches the session, only programs are told. */
export const watchingStage: Stage = ({ channel, config }, { attention, now }) =>
  channel.reach !== "program" && attention !== PENDING && attention && isWatching(attention, config)
    ? { wait: WATCHING, until: now + LOOK_AGAIN }
    : "send";

/** Where it cannot be told whether the terminal is in front, recent input there holds the phone and the chat. */
export const recentInputStage: Stage = ({ alert, channel, config }, { attention, now }) => {
  if (channel.reach !== "remote" || attention === PENDING || attention?.front !== "unknown") return "send";
  const until = Math.max(attention.activeAt ?? 0, alert.raises[0].inputAt ?? 0) + config.watching * 1000;
  return now < until && !attention.locked ? { wait: "you have just used the agent's terminal", until } : "send";
};

/** The person gets the channel's `delay` to come back by themselves. */
export const delayStage: Stage = ({ delayedUntil }, { now }) =>
  now < delayedUntil ? { wait: DELAY, until: delayedUntil, routine: true } : "send";

/** Nothing is sent before the terminal has been looked at once more. */
export const lastLookStage: Stage = ({ channel }, { checking, attention, now }) =>
  checking || (attention === PENDING && channel.reach !== "program")
    ? { wait: "a look at the terminal", until: now + LOOK_AGAIN, routine: true }
    : "send";

/** A mute and quiet hours hold an alert for one digest at their end, and drop a notice. */
export const pauseStage: Stage = (queued, { inputs, now }) => {
  const pause = pauseAt(now, inputs.mutedUntil, queued.config, queued.shown.origin.place.env.TZ);
  if (!pause) return "send";
  if (isNotice(queued.shown.kind)) return { skip: pause.reason };
  ensureDelivery(queued).backlog = "pause";
  return { wait: pause.reason, until: pause.until };
};

export const lateNoticeStage: Stage = ({ shown }, { now }) =>
  isNotice(shown.kind) && now - shown.at > NOTICE_LIFETIME ? { skip: "it is too late for a notice" } : "send";

/** A channel with `"when": "away"` waits until the machine is idle. Where that cannot be told, it does not. */
export const awayStage: Stage = (queued, { inputs, now }) => {
  const { shown, channel, config } = queued;
  const idle = channel.when === "away" ? inputs.idle(shown.origin.place) : undefined;
  if (channel.when === "away") queued.remark = idle === undefined ? IDLE_UNKNOWN : undefined;
  if (idle === undefined || (idle !== PENDING && idle >= config.awayAfter * 1000)) return "send";
  return { wait: "you are at the machine", until: now + LOOK_AGAIN, routine: idle === PENDING };
};

export const rateLimitStage: Stage = (queued, { now }) => {
  const until = rateLimitedUntil(queued);
  return now < until ? { wait: "the rate limit", until } : "send";
};

/** A delivery that did not arrive waits for its next try. Only what is urgent is tried for as long as it is open. */
export const retryStage: Stage = (queued, { now }) => {
  const { retryAt: until = 0, firstAt = now, failure } = findDelivery(queued) ?? {};
  if (priorityOf(queued.shown.kind) !== "urgent" && now - firstAt > RETRY_PATIENCE) {
    return { skip: `it was given up after an hour: ${failure}` };
  }
  return now < until ? { wait: NEXT_TRY, until, routine: true } : "send";
};
