// A delivery is claimed in the state before it is sent, so that no later worker sends it again.
import { hash } from "../base/hash.ts";
import { CONTENT } from "../model/content.ts";
import type { Evidence } from "../model/evidence.ts";
import { isRequest } from "../model/kinds.ts";
import type { Item, Message } from "../model/message.ts";
import type { Origin } from "../model/signal.ts";
import type { Lane, Raised, Session, State } from "../store/state.ts";
import type { Alert } from "./alerts.ts";
import { priorityOf, spend } from "./budget.ts";
import { summaryOf } from "./entries.ts";
import type { Dispatch, Queued } from "./plan.ts";
import { ensureDelivery, type StoredDelivery } from "./queue.ts";
import { hasEnded } from "./turns.ts";

/** From this age, a text that may be out of date says how old it is. */
const STALE = 10_000;

/** The lane of this name, which is added if there is none. */
export function ensureLane(state: State, key: string): Lane {
  return state.lanes[key] ??= { recent: [], failures: 0 };
}

/** Claims deliveries, and returns the one message that carries them. It also names those that were `announced` before. */
export function claim(
  state: State,
  lane: string,
  send: Queued[],
  { backlog, announced }: { backlog: boolean; announced: StoredDelivery[] },
  now: number,
): Dispatch {
  const [{ shown, channel, config }] = send;
  const items = [...send, ...announced.map((it) => ({ ...it, evidence: {} as Evidence }))].map((it): Item => {
    const age = now - it.alert.raises[0].at;
    const mayBeOutdated = backlog || (isRequest(it.shown.kind) && !it.evidence.waiting);
    const twin = it.shown.kind === "question" && hasTwin(state, it.alert) && { hasTwin: true };
    return { ...itemOf(it.alert, it.shown, it.evidence), ...twin, ...(mayBeOutdated && age >= STALE && { age }) };
  });
  const id = items.length === 1 ? items[0].id : hash(items.map((item) => item.id).join());
  const claims = send.map((queued) => {
    const { alert, shown } = queued;
    const delivery = ensureDelivery(queued);
    const tries = (delivery.tries ?? 0) + 1;
    Object.assign(delivery, { status: "sending", lane, message: id, tries, firstAt: delivery.firstAt ?? now });
    if (shown.task === alert.session.task) alert.session.task = undefined;
    return { alert, shown, delivery };
  });
  spend(ensureLane(state, lane), channel, priorityOf(shown.kind), now);
  return { lane, claims, claimedAt: now, channel, config, message: messageOf(id, items, shown.origin) };
}

/** A message that bears one alert's id is that alert's, and any other is a digest. */
export function messageOf(id: string, items: Item[], { place, trials }: Origin): Message {
  return { id, place, trials, ...id === items[0].id ? { type: "alert", item: items[0] } : { type: "digest", items } };
}

/** An alert as a message needs it. */
export function itemOf({ session, raises: [{ id, at, labels }] }: Alert, shown: Raised, evidence: Evidence = {}): Item {
  const { kind, origin: { folder, model } } = shown;
  const name = evidence.name ?? session.marks.name?.value;
  const words = Object.fromEntries(Object.entries(shown).filter(([field]) => field in CONTENT));
  const content = { ...words, ...labels, summary: summaryOf(shown) };
  return { id, agent: session.agent, session: session.id, kind, raisedAt: at, folder, model, name, ...content };
}

/** Whether the same agent has another session going in the alert's folder, and in its window if that has a name. */
export function hasTwin({ sessions }: State, { session, primary, raises: [{ labels }] }: Alert): boolean {
  const sharesWindow = ({ raises }: Session): boolean =>
    !labels?.window || raises.some((raise) => raise.labels?.window === labels.window);
  return Object.values(sessions).some((other) =>
    other !== session && other.agent === session.agent && other.origin?.folder === primary.origin.folder &&
    !hasEnded(other) && sharesWindow(other)
  );
}
