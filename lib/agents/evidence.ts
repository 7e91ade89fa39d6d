import type { Evidence, OpenAlert } from "../model/evidence.ts";
import { isRequest } from "../model/kinds.ts";
import { evidence as claudeEvidence } from "./claude/evidence.ts";
import { evidence as codexEvidence } from "./codex/evidence.ts";
import { sidecarEvidence } from "./reasonix/sidecar.ts";

/** Asks an agent's own files about an open alert. */
export function evidenceOf(agent: string, alert: OpenAlert): Evidence {
  if (agent === "claude") return claudeEvidence(alert);
  if (agent === "codex") return codexEvidence(alert);
  if (!isRequest(alert.kind)) return {};
  // dsh reports each answer at once, so no news means that it still waits.
  return agent === "reasonix" ? sidecarEvidence(alert) : { waiting: agent === "dsh" };
}

/** The file in which an agent's own workflow can mark a full task. */
export function taskMarkerOf(agent: string, { probe }: OpenAlert): string | undefined {
  return agent === "claude" && probe.folder ? `${probe.folder}/last-task.txt` : undefined;
}
