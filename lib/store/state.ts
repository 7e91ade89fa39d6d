// What the worker stores: facts, from which every status is computed.
import * as z from "zod/mini";
import { type Format, storedObject } from "../base/format.ts";
import type { Cause } from "../model/proofs.ts";
import { ORIGIN, PROOF, RAISE, TIME, TRIAL_MODE } from "../model/signal_format.ts";
import { TURN } from "../model/turn.ts";

const text = z.optional(z.string());
const flag = z.optional(z.boolean());
const time = z.optional(TIME);
const byName = <T extends z.ZodMiniType>(value: T) => z.record(z.string(), value);

const END = storedObject({ cause: z.custom<Cause>((value) => typeof value === "string"), at: TIME });

const DELIVERY = storedObject({
  channel: z.string(),
  /** `queued` has been postponed or awaits a retry. `skipped` leaves the channel to a reminder. `over` is final. */
  status: z.enum(["queued", "sending", "sent", "withdrawing", "skipped", "over"]),
  /** Why it was last postponed, so that the history says so once. */
  postponed: text,
  /** It was held up by a mute or quiet hours, or by a long outage, and goes out in one digest with the others that were. */
  backlog: z.optional(z.enum(["pause", "outage"])),
  /** The lane that it went by. */
  lane: text,
  /** The id of the message that carried it, which the alerts of a digest share. */
  message: text,
  tries: z.optional(z.number()),
  /** When it was first tried. */
  firstAt: time,
  retryAt: time,
  /** Why the last try failed. */
  failure: text,
  /** The service took it. */
  arrived: flag,
  receipt: z.optional(byName(z.string())),
});

const RAISED = storedObject({
  ...RAISE.shape,
  id: z.string(),
  at: TIME,
  serial: z.optional(z.number()),
  origin: ORIGIN,
  deliveries: z.array(DELIVERY),
  /** When the delays were last restarted, by the agent's evidence or by a keypress. */
  restartedAt: time,
  /** When the agent's terminal last had input of any sort. */
  inputAt: time,
  /** When the person was last seen watching its session, and since when they had done so without a break. */
  watchedAt: time,
  watchedSince: time,
  /** They have watched for long enough to read it. */
  read: flag,
  /** When its pane was last in front, if it has not been seen elsewhere since. */
  inFrontAt: time,
  /** What tells its session from others, as it was when the alert was raised. */
  labels: z.optional(storedObject({ repository: text, subfolder: text, checkout: text, window: text, host: text })),
  /** An end that the worker found and no signal gave: the agent's evidence, a keypress or the switch. */
  ruled: z.optional(END),
  /** The title of the full task that it completes. */
  task: text,
  /** The history has its `raised` entry. */
  logged: flag,
  /** No delivery is left to make, so a channel that is added later does not send it. */
  settled: flag,
  /** It ends a headless run that another session started. */
  nested: flag,
  /** Its script has started another run, which took over its count. */
  counted: flag,
  /** When its end went into the history. */
  closedAt: time,
});

export const SESSION = storedObject({
  agent: z.string(),
  id: z.string(),
  /** The time of its latest signal. */
  at: TIME,
  /** That of its latest signal that had one. */
  origin: z.optional(ORIGIN),
  /** Oldest first. */
  raises: z.array(RAISED),
  /** Oldest first. */
  proofs: z.array(storedObject({ proof: PROOF, at: TIME, serial: z.optional(z.number()), unless: text })),
  /** Each with when it was last set, and `since` when it has had that value. */
  marks: byName(storedObject({ value: z.string(), at: TIME, since: time })),
  /** The latest turn that began. */
  turn: z.optional(storedObject({ ...TURN.shape, at: TIME, origin: ORIGIN })),
  /** When a turn last ended. */
  turnEndedAt: time,
  /** The window that shows it, while `server` is the process that runs its hooks. */
  window: z.optional(
    storedObject({ at: TIME, server: z.optional(z.number()), place: ORIGIN.shape.place, trials: ORIGIN.shape.trials }),
  ),
  /** The runs that its script finished before this one, and that nobody has been told of. */
  carried: z.optional(storedObject({ finished: z.number(), failed: z.number() })),
  /** The latest delivery of each channel and kind, for the rate limit. */
  delivered: byName(storedObject({ at: TIME })),
  /** The title of a full task whose end has not been announced. */
  task: text,
});

const LANE = storedObject({
  /** The messages of the last minute. */
  recent: z.array(storedObject({ at: TIME, notice: z.boolean(), urgent: flag })),
  /** The service asked us to wait. */
  blockedUntil: time,
  /** Failed deliveries since the last good one. */
  failures: z.number(),
  /** When the last of those was. */
  failedAt: time,
  /** When the desktop last said that it is failing. A good delivery unsets it. */
  reportedAt: time,
});

const STATE = storedObject({
  /** When the policy last ran. */
  at: TIME,
  /** Names the boot of the machine in which that was. */
  boot: text,
  /** Names this save, so that a journal that belongs to an earlier one is passed over. */
  saveId: z.optional(z.number()),
  /** When it meant to run next, if deliveries were queued. */
  wakeAt: time,
  /** When the machine last woke from sleep. What fell due before that goes out as one digest. */
  pausedUntil: TIME,
  sessions: byName(SESSION),
  /** The latest `clear` or `off` of each scope. */
  clears: z.array(storedObject({ ...END.shape, agent: z.string(), session: z.string() })),
  lanes: byName(LANE),
  /** Each agent's latest hook, and the trial modes of its latest alert. */
  agents: byName(storedObject({ at: TIME, trials: z.optional(z.array(TRIAL_MODE)) })),
  /** The troubles that the person has been told of. */
  told: byName(storedObject({ at: TIME })),
});

/** Why and when an alert ended. */
export type End = z.infer<typeof END>;
/** One alert on one channel. There is none until something has happened to it. */
export type Delivery = z.infer<typeof DELIVERY>;
/** A raise, and what has become of it. */
export type Raised = z.infer<typeof RAISED>;
export type Session = z.infer<typeof SESSION>;
/** The queue of one channel. Sessions with another configuration or in a trial mode have their own. */
export type Lane = z.infer<typeof LANE>;
export type State = z.infer<typeof STATE>;

export const STATE_FORMAT: Format<State> = { schema: STATE, migrations: [] };

/** The state before anything has happened. */
export function emptyState(): State {
  return { at: 0, pausedUntil: 0, sessions: {}, clears: [], lanes: {}, agents: {}, told: {} };
}

/** The name under which the state holds a session. */
export function sessionKey(agent: string, id: string): string {
  return `${agent}\n${id}`;
}

/** Adds `by` to every time in the state. */
export function shiftTimes(value: object, by: number, schema: z.core.$ZodType = STATE): void {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  for (const [name, field] of Object.entries(value)) {
    const given = "shape" in def
      ? def.shape[name]
      : "element" in def
      ? def.element
      : "valueType" in def && def.valueType;
    const type = given instanceof z.ZodMiniOptional ? given.def.innerType : given;
    if (type === TIME && field !== undefined) Object.assign(value, { [name]: field + by });
    else if (type && typeof field === "object" && field !== null) shiftTimes(field, by, type);
  }
}
