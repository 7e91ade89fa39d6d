import { hash } from "../base/hash.ts";
import { causeOf } from "../model/proofs.ts";
import { ANY, type Signal } from "../model/signal.ts";
import { type Session, sessionKey, shiftTimes, type State } from "../store/state.ts";
import { recordTurn } from "./turns.ts";

/** A time further ahead than this means that the clock has been set back. */
const CLOCK_SLACK = 2000;

/** Stores the facts of some signals. Neither their order nor a repeat makes any difference. */
export function record(state: State, signals: Signal[], now: number): void {
  if (state.at > now + CLOCK_SLACK) shiftTimes(state, now - state.at);
  const latest = signals.reduce((at, signal) => Math.max(at, signal.at), now);
  for (const signal of signals) {
    recordOne(state, signal, signal.at > now + CLOCK_SLACK ? signal.at - (latest - now) : signal.at);
  }
}

/** One run of the machine, from its start to its shutdown. */
export interface Boot {
  id: string;
  startedAt: number;
  isNamedBy(id: string): boolean;
}

/** Ends every alert and turn from before the machine was restarted, since no agent outlives that. Call it before `record`. */
export function recordBoot(state: State, boot: Boot, now: number): void {
  if (state.boot !== undefined && boot.isNamedBy(state.boot)) return;
  for (const session of state.boot === undefined ? [] : Object.values(state.sessions)) {
    for (const raise of session.raises) raise.ruled ??= { cause: "restarted", at: now };
    session.turn = session.window = undefined;
  }
  // Of signals that are still in the spool, and of a state that names no boot, only the times tell.
  state.clears.push({ agent: ANY, session: ANY, cause: "restarted", at: boot.startedAt });
  state.boot = boot.id;
}

function recordOne(state: State, signal: Signal, at: number): void {
  const { agent, serial, origin, proofs = [] } = signal;
  if (proofs.includes("cleared") || proofs.includes("off")) return recordClear(state, signal, at);
  const session = ensureSession(state, signal);
  if (origin && (at >= session.at || !session.origin)) session.origin = origin;
  session.at = Math.max(session.at, at);
  if (!signal.raises?.some((raise) => raise.deliberate)) {
    const seen = state.agents[agent] ??= { at };
    if (origin && at >= seen.at) seen.trials = origin.trials;
    seen.at = Math.max(seen.at, at);
  }
  for (const proof of proofs) {
    const unless = proof === "prompt" ? signal.promptUnless : undefined;
    insert(session.proofs, { proof, at, serial, unless }, (fact) => fact.proof);
  }
  for (const [name, value] of Object.entries(signal.marks ?? {})) {
    const old = session.marks[name];
    const since = old?.value === value ? Math.min(at, old.since ?? old.at) : at;
    if (!old || at > old.at || (at === old.at && value > old.value)) session.marks[name] = { value, at, since };
    else if (old.value === value) old.since = since;
  }
  for (const raise of signal.raises ?? []) {
    const id = hash([agent, session.id, raise.key, signal.at].join("\n"));
    if (origin) insert(session.raises, { ...raise, id, at, serial, origin, deliveries: [] }, (raised) => raised.id);
  }
  recordTurn(state, session, signal, at);
}

function ensureSession(state: State, { agent, session: id }: Signal): Session {
  return state.sessions[sessionKey(agent, id)] ??= {
    agent,
    id,
    at: 0,
    raises: [],
    proofs: [],
    marks: {},
    delivered: {},
  };
}

function recordClear(state: State, { agent, session, proofs }: Signal, at: number): void {
  const cause = causeOf(proofs![0]);
  const same = state.clears.find((clear) => clear.agent === agent && clear.session === session);
  if (!same) state.clears.push({ agent, session, cause, at });
  else if (at > same.at) Object.assign(same, { cause, at });
  // An uninstall also closes the sessions: no hook will tell of a turn's end, so its watch would report a death.
  for (const each of proofs!.includes("closed") ? Object.values(state.sessions) : []) {
    if (each.agent === agent && each.turn && each.turn.at <= at) each.turn = undefined;
  }
}

/** Whether a `clear` or `off` applies to a session. */
export function clearCovers(clear: State["clears"][number], { agent, id }: Session): boolean {
  return (clear.agent === ANY || clear.agent === agent) && (clear.session === ANY || clear.session === id);
}

/** Keeps a list in order of time and then of name, without repeats. */
function insert<T extends { at: number }>(list: T[], item: T, name: (item: T) => string): void {
  const index = list.findLastIndex((other) =>
    other.at < item.at || (other.at === item.at && name(other) <= name(item))
  );
  if (list[index]?.at !== item.at || name(list[index]) !== name(item)) list.splice(index + 1, 0, item);
}
