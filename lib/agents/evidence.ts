import { isRequest, type Kind } from "../kinds.ts";
import type { Evidence } from "../signal.ts";
import { claudeEvidence } from "./claude_evidence.ts";
import { codexEvidence } from "./codex_evidence.ts";
import { sidecarEvidence } from "./reasonix_sidecar.ts";

/** An open alert, as its agent's evidence sees it. */
export interface Inquiry {
  session: string;
  kind: Kind;
  raisedAt: number;
  now: number;
  /** The probes of all its raises, merged. */
  probe: Record<string, string | undefined>;
  marks: Record<string, { value: string; at: number } | undefined>;
}

/** Asks an agent's own files about an open alert. */
export function evidenceOf(agent: string, inquiry: Inquiry): Evidence {
  if (agent === "claude") return claudeEvidence(inquiry);
  if (agent === "codex") return codexEvidence(inquiry);
  if (!isRequest(inquiry.kind)) return {};
  // dsh reports each answer at once, so no news means that it still waits.
  return agent === "reasonix" ? sidecarEvidence(inquiry) : { waiting: agent === "dsh" };
}

/** The file in which an agent's own workflow can mark a full task. */
export function taskMarkerOf(agent: string, { probe }: Inquiry): string | undefined {
  return agent === "claude" && probe.folder ? `${probe.folder}/last-task.txt` : undefined;
}
