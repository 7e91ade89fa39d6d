// Sends what the policy has claimed, and records how it went.
import { decideNext } from "../policy/decide.ts";
import type { Inputs } from "../policy/inputs.ts";
import { recordOutcome } from "../policy/outcome.ts";
import type { Dispatch } from "../policy/plan.ts";
import type { Services } from "./services.ts";
import { failureTrouble, type Trouble, troubleMessage } from "./trouble.ts";
import { saveSessions, unreadSignals, type WorkingState } from "./working_state.ts";

/** The failures after which a message is not tried again, so that the next need not wait. */
const OVER = ["failed", "in_doubt"];

export interface Outbox {
  working: WorkingState;
  services: Services;
  currentInputs(): Inputs;
  /** What is claimed, and is sent as soon as the state has been saved. */
  unsaved: Dispatch[];
  /** How many sends are under way. */
  sending: number;
  /** An outcome has changed the state since it was saved. */
  hasOutcomes: boolean;
}

/** Sends a message whose claim is on the disk. */
export function send(outbox: Outbox, dispatch: Dispatch): void {
  const { working: { state, entries }, services } = outbox;
  outbox.sending++;
  services.send(dispatch).then((outcome) => {
    outbox.sending--;
    outbox.hasOutcomes = true;
    const results = recordOutcome(state, dispatch, outcome, services.now());
    entries.push(...results);
    const trouble = failureTrouble(state, dispatch, results, services.now());
    if (trouble) report(outbox, trouble);
    const isOver = results.length > 0 && results.every(({ type }) => OVER.includes(type));
    if (!(outcome.status === "sent" || isOver) || !sendNextInLine(outbox, dispatch)) services.wake();
  });
}

/** Goes straight on to what was due behind a message. Returns false where the loop has to decide about everything. */
function sendNextInLine(outbox: Outbox, { line = [], claims }: Dispatch): boolean {
  const { working } = outbox;
  // A new signal may cancel it.
  if (line.length === 0 || unreadSignals(working).length > 0) return false;
  const next = line.shift()!;
  const { dispatches: [dispatch], entries } = decideNext(working.state, outbox.currentInputs(), next);
  working.entries.push(...entries);
  if (!dispatch) return false;
  try {
    saveSessions(working, [...claims.map(({ alert }) => alert.session), next.alert.session]);
  } catch {
    outbox.unsaved.push(dispatch);
    return false;
  }
  send(outbox, { ...dispatch, line });
  return true;
}

/** Tells the person of a trouble, and notes it in the history. */
export function report(outbox: Outbox, trouble: Trouble): void {
  const { working, services } = outbox;
  working.entries.push({ at: services.now(), type: "note", reason: trouble.text });
  outbox.sending++;
  services.send(troubleMessage(trouble)).then(() => {
    outbox.sending--;
    services.wake();
  });
}
