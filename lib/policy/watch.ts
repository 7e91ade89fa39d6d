// Asks the agent and the terminal about an open alert, and stores what they prove.
import type { Evidence } from "../model/evidence.ts";
import { isNotice, isRequest } from "../model/kinds.ts";
import type { Alert } from "./alerts.ts";
import { PENDING, type World } from "./world.ts";

/** How far an agent's own evidence can lag behind its hook. No approval or question goes out sooner. */
export const EVIDENCE_LAG = 500;

/** When an alert's delays began. */
export function startOf({ raises }: Alert): number {
  return Math.max(raises[0].at, ...raises.map((raise) => raise.restartedAt ?? 0));
}

/** Returns the evidence. It may end the alert or restart its delays. `dueAt` is as in `World`. */
export function watch(alert: Alert, world: World, dueAt: number): Evidence {
  const { now } = world;
  const [first] = alert.raises;
  const young = now - first.at < EVIDENCE_LAG;
  if (isNotice(alert.lead.kind)) return {};
  // A key can only be told from a focus report against an earlier look at the terminal.
  if (young && !alert.lead.deliberate) world.input(alert, startOf(alert), -Infinity);
  if (young && isRequest(alert.lead.kind)) return {};

  const evidence = world.evidence(alert, young ? now : dueAt);
  if (evidence.end) alert.end = first.ruled = { cause: evidence.end, at: now };
  else if (evidence.hold) first.restartedAt = now;
  if (evidence.end || evidence.hold || young || alert.lead.deliberate) return evidence;

  const input = world.input(alert, startOf(alert), dueAt);
  if (input === PENDING) return { ...evidence, hold: "" };
  if (!input || input.at <= startOf(alert)) return evidence;
  if (input.key && !evidence.waiting) alert.end = first.ruled = { cause: "seen", at: input.at };
  else first.restartedAt = Math.min(input.at, now);
  return evidence;
}
