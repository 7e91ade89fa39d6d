// A delivery is claimed in the state before it is sent, so that no later worker sends it again.
import { hash } from "../base/hash.ts";
import { CONTENT } from "../model/content.ts";
import type { Evidence } from "../model/evidence.ts";
import { isNotice, isRequest } from "../model/kinds.ts";
import type { Item, Message } from "../model/message.ts";
import type { Origin } from "../model/signal.ts";
import type { Lane, Raised, State } from "../store/state.ts";
import type { Alert } from "./alerts.ts";
import { summaryOf } from "./entries.ts";
import type { Dispatch, Queued } from "./plan.ts";
import { ensureDelivery } from "./queue.ts";

/** From this age, a text that may be out of date says how old it is. */
const STALE = 10_000;

/** The lane of this name, which is added if there is none. */
export function ensureLane(state: State, key: string): Lane {
  return state.lanes[key] ??= { recent: [], failures: 0 };
}

/** Claims deliveries, and returns the one message that carries them. */
export function claim(state: State, lane: string, send: Queued[], backlog: boolean, now: number): Dispatch {
  const [{ shown, channel, config }] = send;
  const items = send.map(({ alert, shown, evidence }) => {
    const age = now - alert.raises[0].at;
    const doubtful = backlog || (isRequest(shown.kind) && !evidence.waiting);
    return { ...itemOf(alert, shown, evidence), ...(doubtful && age >= STALE && { age }) };
  });
  const id = items.length === 1 ? items[0].id : hash(items.map((item) => item.id).join());
  for (const queued of send) {
    const delivery = ensureDelivery(queued);
    const tries = (delivery.tries ?? 0) + 1;
    Object.assign(delivery, { status: "sending", lane, message: id, tries, firstAt: delivery.firstAt ?? now });
    if (queued.shown.task === queued.alert.session.task) queued.alert.session.task = undefined;
  }
  if (channel.burst !== Infinity) ensureLane(state, lane).recent.push({ at: now, notice: isNotice(shown.kind) });
  return { lane, channel, config, message: messageOf(id, items, shown.origin) };
}

/** A message that bears one alert's id is that alert's, and any other is a digest. */
export function messageOf(id: string, items: Item[], { place, trials }: Origin): Message {
  return { id, place, trials, ...id === items[0].id ? { type: "alert", item: items[0] } : { type: "digest", items } };
}

/** An alert as a message needs it. */
export function itemOf({ session, raises: [{ id, at }] }: Alert, shown: Raised, evidence: Evidence = {}): Item {
  const { kind, origin: { folder, model } } = shown;
  const name = evidence.name ?? session.marks.name?.value;
  const content = {
    ...Object.fromEntries(Object.entries(shown).filter(([name]) => name in CONTENT)),
    summary: summaryOf(shown),
  };
  return { id, agent: session.agent, session: session.id, kind, raisedAt: at, folder, model, name, ...content };
}
