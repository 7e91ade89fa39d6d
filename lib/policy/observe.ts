// Asks the agent and the terminal about an open alert, and stores what they prove.
import type { Evidence } from "../model/evidence.ts";
import { isNotice, isRequest } from "../model/kinds.ts";
import type { Alert } from "./alerts.ts";
import { type Inputs, PENDING } from "./inputs.ts";
import { EVIDENCE_LAG, startOfDelays } from "./queue.ts";

export interface Observation {
  evidence: Evidence;
  /** The terminal is still being looked at, and nothing may be sent until that is done. */
  checking?: boolean;
}

/** It may end the alert or restart its delays. `dueAt` is as in `Inputs`. */
export function observe(alert: Alert, inputs: Inputs, dueAt: number): Observation {
  const { now } = inputs;
  const { raises: [first], primary: { kind, deliberate } } = alert;
  const isNew = now - first.at < EVIDENCE_LAG;
  if (isNotice(kind)) return { evidence: {} };
  // A key can only be told from a focus report against an earlier look at the terminal.
  if (isNew && !deliberate) inputs.input(alert, startOfDelays(alert), -Infinity);
  if (isNew && isRequest(kind)) return { evidence: {} };

  const evidence = inputs.evidence(alert, isNew ? now : dueAt);
  if (evidence.end) alert.end = first.ruled = { cause: evidence.end, at: now };
  else if (evidence.hold) first.restartedAt = now;
  if (evidence.end || evidence.hold || isNew || deliberate) return { evidence };

  const input = inputs.input(alert, startOfDelays(alert), dueAt);
  if (input === PENDING) return { evidence, checking: true };
  if (!input || input.at <= startOfDelays(alert)) return { evidence };
  if (input.key && !evidence.waiting) alert.end = first.ruled = { cause: "seen", at: input.at };
  else first.restartedAt = Math.min(input.at, now);
  return { evidence };
}
