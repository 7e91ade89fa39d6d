// Asks the agent, the terminal and the desktop about an open alert, and stores what they prove.
import type { Config } from "../model/config.ts";
import type { Evidence } from "../model/evidence.ts";
import { isRequest } from "../model/kinds.ts";
import type { Alert } from "./alerts.ts";
import { isBeforeReading, type Look, noteAttention } from "./attention.ts";
import { type Inputs, PENDING, type TerminalInput } from "./inputs.ts";
import { EVIDENCE_LAG, startOfDelays } from "./queue.ts";

export interface Observation {
  evidence: Evidence;
  attention?: Look | typeof PENDING;
  /** The terminal is still being looked at, and nothing may be sent until that is done. */
  checking?: boolean;
}

/** It may end the alert or restart its delays. `dueAt` is as in `Inputs`. */
export function observe(alert: Alert, config: Config, inputs: Inputs, dueAt: number): Observation {
  const { now } = inputs;
  const { raises: [first], primary: { kind, deliberate } } = alert;
  const isNew = now - first.at < EVIDENCE_LAG;
  const evidence = isNew && isRequest(kind) ? {} : inputs.evidence(alert, isNew ? now : dueAt);
  Object.assign(alert.primary, evidence.content);
  if (evidence.end) alert.end = first.ruled = { cause: evidence.end, at: now };
  else if (evidence.hold) first.restartedAt = now;
  if (evidence.end || deliberate) return { evidence };

  // A key can only be told from a focus report against an earlier look at the terminal, so a new alert takes one.
  const input = inputs.input(alert, startOfDelays(alert), isNew || evidence.hold ? -Infinity : dueAt);
  if (evidence.hold) return { evidence };
  const needsAttention = config.watching > 0 && config.channels.some(({ reach }) => reach !== "program");
  const attention = needsAttention ? inputs.attention(alert, dueAt) : undefined;
  if (attention && attention !== PENDING) noteAttention(alert, attention, config);
  if (input && input !== PENDING && !isNew && !alert.end) noteInput(alert, input, evidence, config, now);
  return { evidence, attention, checking: input === PENDING };
}

/** A proven key ends an alert, and any other input restarts its delays. */
function noteInput(alert: Alert, { at, key }: TerminalInput, evidence: Evidence, config: Config, now: number): void {
  const [first] = alert.raises;
  if (at <= startOfDelays(alert)) return;
  if (key && !evidence.waiting && !isBeforeReading(alert, at, config)) alert.end = first.ruled = { cause: "seen", at };
  else first.restartedAt = first.inputAt = Math.min(at, now);
}
